#include "formats/run/run_files.h"

#include "analysis/summary.h"
#include "formats/run/run_schema.h"
#include "formats/run/upgrade.h"

static const char SAMPLES_FILE[] = "samples/run.json";
static const char SUMMARY_FILE[] = "summary.json";
// Scripts read the summary, so its format stays when only that of the samples changes.
enum { SAMPLES_FORMAT = 2 };

static json_object *encode(const Run *run, bool samples) {
    Codec codec = {.object = json_object_new_object(), .writing = true, .samples = samples};
    json_set_number(codec.object, "format", samples ? SAMPLES_FORMAT : RUN_FORMAT);
    Run fields = *run;
    codec_run(codec, &fields);
    return codec.object;
}

void run_write_samples(const Run *run) {
    const char *path = path_join(run->folder, SAMPLES_FILE);
    folder_make(path_folder(path));
    file_write_text(path, json_finish_compact(encode(run, true)));
}

void run_write_summary(const Run *run) {
    file_write_text(path_join(run->folder, SUMMARY_FILE), json_finish(encode(run, false)));
}

static bool decode(const char *path, bool samples, Run *run, Error *error) {
    Parser parser = {.path = path};
    Codec codec = codec_open(&parser, samples ? SAMPLES_FORMAT : RUN_FORMAT);
    codec.samples = samples;
    double format = json_number(codec.object, "format");
    if (format != 1 && format != SAMPLES_FORMAT) {
        parser_refuse(&parser, "not a poolbench run: it has no known \"format\"");
    } else if (!samples) {
        upgrade_summary(codec.object);
    } else if (format < SAMPLES_FORMAT) {
        json_object *summary = json_read_or_null(path_join(run->folder, SUMMARY_FILE));
        upgrade_samples(codec.object, summary);
        json_object_put(summary);
    }
    if (parser_ok(&parser)) {
        codec_run(codec, run);
        upgrade_run(run);
    }
    FOR_EACH (group, run->groups) {
        const RuntimeNote *note = run_runtime(run, group->runtime);
        group->runtime_label = note ? note->label : group->runtime;
    }
    json_object_put(codec.object);
    return parser_finish(&parser, error);
}

// NaN if the file is no JSON, or does not say.
static double stated_format(const char *path) {
    json_object *document = json_read_or_null(path);
    double format = json_number(document, "format");
    json_object_put(document);
    return format;
}

bool path_is_run(const char *path) {
    return path_is_folder(path) || stated_format(path) > 0;
}

bool run_read_summary(const char *path, Run *run, Error *error) {
    bool is_folder = path_is_folder(path);
    *run = (Run){.folder = is_folder ? path : path_folder(path)};
    const char *file = is_folder ? path_join(path, SUMMARY_FILE) : path;
    if (is_folder && !path_exists(file)) {
        return FAIL(error, "%s: not a finished run: it has no %s", path, SUMMARY_FILE);
    }
    return decode(file, false, run, error);
}

bool run_read(const char *folder, Run *run, Error *error) {
    // A summary that is merely damaged is what a redraw mends; a newer one must not be overwritten.
    if (stated_format(path_join(folder, SUMMARY_FILE)) > RUN_FORMAT) {
        return run_read_summary(folder, run, error);
    }
    *run = (Run){.folder = folder};
    const char *path = path_join(folder, SAMPLES_FILE);
    if (!path_exists(path)) {
        return FAIL(error, "%s: not a finished run with raw samples: it has no %s", folder,
                    SAMPLES_FILE);
    }
    return decode(path, true, run, error) && run_derive(run, error);
}

const char *run_sampled_folder(const char *path) {
    const char *folder = text_equal(path_name(path), SUMMARY_FILE) ? path_folder(path) : path;
    return path_is_folder(path_join(folder, path_folder(SAMPLES_FILE))) ? folder : NULL;
}

bool run_read_fullest(const char *path, Run *run, Error *error) {
    const char *folder = run_sampled_folder(path);
    return folder ? run_read(folder, run, error) : run_read_summary(path, run, error);
}

static bool derive_frames(const Run *run, const Group *group, Cases cases, Error *error) {
    FOR_EACH (item, cases) {
        if (item->frames_file && !path_exists(path_join(run->folder, item->frames_file))) {
            item->frames_file = NULL;
        }
        FrameSeries frames = {0};
        if (!frames_read(run, item, &frames, error)) {
            return false;
        }
        summarize_frames(group, item, frames);
        memory_free(frames.items);
    }
    return true;
}

bool run_derive(Run *run, Error *error) {
    FOR_EACH (group, run->groups) {
        if (!derive_frames(run, group, group->cases, error) ||
            !derive_frames(run, group, group->warmed, error)) {
            return false;
        }
    }
    summarize_run(run);
    return true;
}
