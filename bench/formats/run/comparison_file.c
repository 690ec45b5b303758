#include "formats/run/comparison_file.h"

#include "formats/codec.h"

enum { COMPARISON_FORMAT = 1 };

const char *const OUTCOME_NAMES[] = {[CHANGE_NONE] = "unchanged",
                                     [CHANGE_IMPROVED] = "improved",
                                     [CHANGE_REGRESSED] = "regressed",
                                     [CHANGE_UNCLEAR] = "unclear",
                                     [CHANGE_NOT_COMPARABLE] = "not comparable"};

static size_t codec_choice(Codec codec, const char *key, TextList names, size_t choice) {
    const char *name = names.items[choice];
    codec_name(codec, key, &name);
    if (text_list_has(names, name)) {
        return text_list_index(names, name);
    }
    codec_complain(codec, key, text_format("one of: %s", text_join(names, ", ")));
    return 0;
}

static void codec_change(Codec codec, Change *change) {
    TextList outcomes = {(const char **)OUTCOME_NAMES, COUNT_OF(OUTCOME_NAMES)};
    TextList units = {(const char **)UNIT_NAMES, COUNT_OF(UNIT_NAMES)};
    codec_name(codec, "case", &change->label);
    codec_name(codec, "measure", &change->measure);
    change->outcome = codec_choice(codec, "outcome", outcomes, change->outcome);
    change->unit = codec_choice(codec, "unit", units, change->unit);
    codec_number(codec, "old", &change->old_value);
    codec_number(codec, "new", &change->new_value);
    codec_interval(codec, "ratio", &change->ratio);
    codec_number(codec, "resolution", &change->resolution);
    double tolerance = change->tolerance > 0 ? change->tolerance : NAN;
    codec_number(codec, "tolerance", &tolerance);
    change->tolerance = fmax(tolerance, 0);
    const char *output = change->output ? text_trim(change->output) : NULL;
    codec_text(codec, "output", &output);
    change->output = output && *output ? text_format("\n    %s", output) : output;
    codec_text(codec, "remark", &change->remark);
    codec_text(codec, "reproduce", &change->reproduce);
    codec_text(codec, "first_bad_commit", &change->first_bad_commit);
    if (!codec.writing || change->skipped_commits.count > 0) {
        codec_texts(codec, "skipped_commits", &change->skipped_commits);
    }
}

static void codec_comparison(Codec codec, Comparison *comparison, const char *outcome) {
    codec_text(codec, "old", &comparison->old_name);
    codec_name(codec, "new", &comparison->new_name);
    codec_text(codec, "old_commit", &comparison->old_commit);
    codec_text(codec, "new_commit", &comparison->new_commit);
    codec_text(codec, "date", &comparison->date);
    codec_text(codec, "machine", &comparison->machine);
    codec_number(codec, "tolerance", &comparison->tolerance);
    double status = comparison->status;
    codec_number(codec, "status", &status);
    comparison->status = status == STATUS_OK        ? STATUS_OK
                         : status == STATUS_FINDING ? STATUS_FINDING
                                                    : STATUS_CANNOT_TELL;
    codec_text(codec, "outcome", &outcome);
    codec_texts(codec, "notes", &comparison->notes);
    CODEC_LIST(codec, "changes", comparison->changes, codec_change);
}

const char *comparison_json(Comparison comparison, const char *outcome) {
    Codec codec = {.object = json_object_new_object(), .writing = true};
    json_set_number(codec.object, "format", COMPARISON_FORMAT);
    comparison.changes = LIST_COPY(comparison.changes);
    codec_comparison(codec, &comparison, outcome);
    return json_finish(codec.object);
}

bool path_is_comparison(const char *path) {
    if (path_is_folder(path)) {
        return path_exists(path_join(path, COMPARISON_FILE)) &&
               !path_exists(path_join(path, "summary.json"));
    }
    json_object *document = json_read_or_null(path);
    bool has_changes = json_member(document, "changes", json_type_array);
    json_object_put(document);
    return has_changes;
}

bool comparison_read(const char *path, Comparison *comparison, Error *error) {
    *comparison = (Comparison){0};
    Parser parser = {.path = path_is_folder(path) ? path_join(path, COMPARISON_FILE) : path};
    Codec codec = codec_open(&parser, COMPARISON_FORMAT);
    codec_comparison(codec, comparison, NULL);
    json_object_put(codec.object);
    // Without a field for it, the old side's name ends in its commit.
    if (!comparison->old_commit && comparison->old_name) {
        comparison->old_commit = text_capture(comparison->old_name, " [(]([0-9a-f]{12})[)]$");
    }
    return parser_finish(&parser, error);
}

bool comparison_is_gate(const Comparison *comparison) {
    return comparison->date || LIST_FIND(change, comparison->changes, change->tolerance > 0);
}
