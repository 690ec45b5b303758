#include "formats/game/study.h"

#include <string.h>
#include <strings.h>

#include "base/home.h"
#include "model/rule.h"

static bool parse_settings(const char *text, Params *settings, Error *error) {
    TextList pairs = text_split(text, " \t");
    FOR_EACH (pair, pairs) {
        if (!setting_parse(*pair, settings, error)) {
            return false;
        }
    }
    return true;
}

static bool parse_point(const char *text, Selection *selection, Error *error) {
    const char *colon = strchr(text, ':');
    if (!colon || colon == text) {
        return FAIL(error, "expected point = LABEL: key=value ...");
    }
    SelectedPoint point = {.label = text_trim(text_copy(text, (size_t)(colon - text)))};
    bool parsed = parse_settings(colon + 1, &point.params, error);
    LIST_PUSH(selection->points, point);
    return parsed;
}

static bool parse_chart(const char *text, StudyPart *part, Error *error) {
    part->chart = text_split(text, ",");
    const char **unknown = LIST_FIND(name, part->chart, !study_metric(*name));
    return !unknown ||
           FAIL(error, "unknown metric '%s'; %s", *unknown, text_suggest(*unknown, metric_names()));
}

static bool parse_entry(const IniEntry *entry, StudyPart *part, Selection *selection,
                        Selection *quick, Error *error) {
    const char *key = entry->key;
    const char *value = entry->value;
    if (text_equal(key, "title")) {
        part->title = value;
    } else if (text_equal(key, "scenario")) {
        selection->scenarios = text_split(value, ",");
    } else if (text_equal(key, "runtime")) {
        selection->runtimes = text_split(value, ",");
    } else if (text_equal(key, "strategy")) {
        selection->strategies = text_split(value, ",");
    } else if (text_equal(key, "set")) {
        return parse_settings(value, &selection->settings, error);
    } else if (text_equal(key, "quick_set")) {
        return parse_settings(value, &quick->settings, error);
    } else if (text_equal(key, "sweep")) {
        return sweep_parse(value, &selection->sweeps, error);
    } else if (text_equal(key, "quick_sweep")) {
        return sweep_parse(value, &quick->sweeps, error);
    } else if (text_equal(key, "point")) {
        return parse_point(value, selection, error);
    } else if (text_equal(key, "seconds")) {
        return (text_to_number(value, &selection->seconds) && selection->seconds > 0) ||
               FAIL(error, "seconds = %s: expected a number above zero", value);
    } else if (text_equal(key, "chart")) {
        return parse_chart(value, part, error);
    } else if (text_equal(key, "answer")) {
        LIST_PUSH(part->rules, value);
        return rule_parse(value, &(Rule){0}, error);
    } else {
        return FAIL(error, "unknown key '%s'; %s", key,
                    text_suggest(key, TEXTS("title", "scenario", "runtime", "strategy", "set",
                                            "quick_set", "sweep", "quick_sweep", "point", "seconds",
                                            "chart", "answer")));
    }
    return true;
}

static void parse_part(Parser *parser, const IniSection *section, bool quick, StudyFile *file) {
    StudyPart part = {.name = section->name, .title = section->name};
    Selection selection = {.origin = text_format("%s:%zu", parser->path, section->line),
                           .study = file->study.name,
                           .part = section->name};
    Selection smaller = {0};
    FOR_EACH (entry, section->entries) {
        Error cause = {0};
        parser->line = entry->line;
        if (parser_ok(parser) && !parse_entry(entry, &part, &selection, &smaller, &cause)) {
            parser_refuse(parser, "%s", cause.message);
        }
    }
    parser->line = section->line;
    if (selection.sweeps.count > 0 && selection.points.count > 0) {
        parser_refuse(parser, "a part has a sweep or points, not both");
    }
    if (quick) {
        selection.settings = params_merged(selection.settings, smaller.settings);
        selection.sweeps = smaller.sweeps.count > 0 ? smaller.sweeps : selection.sweeps;
    }
    LIST_PUSH(file->study.parts, part);
    LIST_PUSH(file->selections, selection);
}

static void parse_heading(Parser *parser, const IniSection *section, StudyFile *file) {
    FOR_EACH (entry, section->entries) {
        parser->line = entry->line;
        if (text_equal(entry->key, "question")) {
            file->study.question = entry->value;
        } else if (!text_equal(entry->key, "order")) {
            parser_refuse(parser, "unknown key '%s'; %s", entry->key,
                          text_suggest(entry->key, TEXTS("question", "order")));
        } else if (!text_to_number(entry->value, &file->order)) {
            parser_refuse(parser, "order = %s: expected a number", entry->value);
        }
    }
}

bool study_read(const char *path, bool quick, StudyFile *file, Error *error) {
    *file = (StudyFile){.study.name = path_stem(path)};
    Parser parser = parser_open(path, INI_MAX_BYTES);
    IniFile ini = ini_read(&parser);
    FOR_EACH (section, ini) {
        if (strcasecmp(section->name, "study") == 0) {
            parse_heading(&parser, section, file);
        } else {
            parse_part(&parser, section, quick, file);
        }
    }
    parser.line = 0;
    if (!file->study.question || file->selections.count == 0) {
        parser_refuse(&parser, "a study needs a [study] section with a question, and a part");
    }
    return parser_finish(&parser, error);
}

StudyFiles studies_built_in(bool quick) {
    StudyFiles files = {0};
    const char *folder = home_source("scripts/studies");
    TextList names = LIST_FILTER(name, folder_list(folder), text_ends_with(*name, ".ini"));
    FOR_EACH (name, names) {
        StudyFile file = {0};
        Error error = {0};
        die_unless(study_read(path_join(folder, *name), quick, &file, &error), STATUS_BAD_INPUT,
                   &error);
        LIST_PUSH(files, file);
    }
    return LIST_SORTED(file, files, file->order);
}
