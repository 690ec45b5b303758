#include "report/publish/source.h"

#include <string.h>

#include "formats/file_format.h"
#include "formats/run/comparison_file.h"
#include "formats/run/record_file.h"
#include "formats/run/run_files.h"
#include "model/selection.h"
#include "report/content/foreign/foreign.h"
#include "report/content/gate/comparison.h"
#include "report/content/history/history.h"
#include "report/content/run/report.h"

static bool read_run(const char *path, Run *run, Error *error) {
    if (!run_read_fullest(path, run, error)) {
        return false;
    }
    if (run_sampled_folder(path)) {
        run_describe(run);
    }
    if (!run->complete) {
        warn("%s: the run is not complete", path);
    }
    return true;
}

static bool read_own(const char *path, Source *source, Error *error) {
    if (path_is_comparison(path)) {
        source->kind = SOURCE_GATE;
        return comparison_read(path, &source->gate, error);
    }
    if (path_is_folder(path) && !run_sampled_folder(path) &&
        !path_exists(path_join(path, "summary.json"))) {
        source->history = history_read(path);
    }
    if (source->history.nights.count > 0) {
        source->kind = SOURCE_HISTORY;
        FOR_EACH (why, source->history.skipped) {
            warn("%s", *why);
        }
        return true;
    }
    if (path_exists(path_join(path, "history.json"))) {
        return FAIL(error, "%s is a history's report; name the folder that holds the nights", path);
    }
    source->kind = SOURCE_RUN;
    return read_run(path, &source->run, error);
}

bool source_read(TextList paths, Source *source, Error *error) {
    *source = (Source){.name = text_join_and(paths)};
    FOR_EACH (path, paths) {
        if (!path_exists(*path)) {
            return FAIL(error, "%s: no such file or folder", *path);
        }
        if (path_is_run(*path)) {
            return paths.count == 1
                       ? read_own(*path, source, error)
                       : FAIL(error, "%s is a run, and only other tools' results go side by side",
                              *path);
        }
    }
    return result_set_read(paths, &source->set, error);
}

bool narrowing_is_set(Narrowing narrowing) {
    return narrowing.scenarios.count + narrowing.strategies.count + narrowing.benchmarks.count > 0;
}

// The names that a user chose, and those met while narrowing by them.
typedef struct {
    TextList chosen, known;
} Filter;

static bool allows(Filter *filter, const char *name) {
    text_list_add_once(&filter->known, name);
    return filter->chosen.count == 0 || text_list_has(filter->chosen, name);
}

static bool all_known(const Filter *filter, const char *what, Error *error) {
    const char **name = LIST_FIND(chosen, filter->chosen, !text_list_has(filter->known, *chosen));
    return !name || FAIL(error, "no %s '%s' was measured there; %s", what, *name,
                         text_suggest(*name, filter->known));
}

static bool narrow_run(Run *run, Narrowing narrowing, Error *error) {
    if (narrowing.benchmarks.count > 0) {
        return FAIL(error, "a run is narrowed by scenario and strategy, not by benchmark");
    }
    Filter scenarios = {.chosen = narrowing.scenarios};
    run->groups = LIST_FILTER(group, run->groups, allows(&scenarios, group->scenario));
    if (narrowing.scenarios.count > 0 && !text_list_has(narrowing.scenarios, MICRO_SCENARIO)) {
        run->cautions.count = 0;
    }
    // The groups are copies by now, so theirs can be changed.
    Filter strategies = {.chosen = narrowing.strategies};
    FOR_EACH (group, run->groups) {
        group->cases = LIST_FILTER(item, group->cases, allows(&strategies, item->strategy));
    }
    run->groups = LIST_FILTER(group, run->groups, group->cases.count > 0);
    run->misuse = LIST_FILTER(misuse, run->misuse, allows(&strategies, misuse->strategy));
    run->studies = LIST_FILTER(
        study, run->studies,
        narrowing.scenarios.count == 0 ||
            LIST_FIND(group, run->groups, text_equal(group->context.study, study->name)));
    return all_known(&scenarios, "scenario", error) && all_known(&strategies, "strategy", error);
}

// Notes in `matched` each of the parts that the name holds.
static bool holds_any(const char *name, TextList parts, TextList *matched) {
    bool found = parts.count == 0;
    FOR_EACH (part, parts) {
        if (strstr(name, *part)) {
            text_list_add_once(matched, *part);
            found = true;
        }
    }
    return found;
}

// What is not a run has only names.
static bool narrow_by_name(Source *source, Narrowing narrowing, Error *error) {
    if (narrowing.scenarios.count + narrowing.strategies.count > 0) {
        return FAIL(error, "only a run has scenarios and strategies; narrow this by benchmark");
    }
    TextList parts = narrowing.benchmarks;
    TextList matched = {0};
    source->set.files = LIST_COPY(source->set.files);
    FOR_EACH (file, source->set.files) {
        file->benchmarks =
            LIST_FILTER(benchmark, file->benchmarks, holds_any(benchmark->title, parts, &matched));
    }
    source->gate.changes =
        LIST_FILTER(change, source->gate.changes, holds_any(change->label, parts, &matched));
    source->history.tracks =
        LIST_FILTER(track, source->history.tracks, holds_any(track->label, parts, &matched));
    const char **unmatched = LIST_FIND(part, parts, !text_list_has(matched, *part));
    return !unmatched || FAIL(error, "no benchmark's name holds '%s'", *unmatched);
}

static Document document_of(Source *source) {
    Document document = {.with_extras = true};
    switch (source->kind) {
    case SOURCE_RUN:
        return report_document(&source->run);
    case SOURCE_RESULTS:
        result_set_arrange(&source->set);
        return foreign_document(&source->set);
    case SOURCE_GATE:
        document_chart(&document, comparison_chart(&source->gate));
        break;
    case SOURCE_HISTORY: {
        Changelog log = change_points_of(&source->history, DEFAULT_TOLERANCE);
        history_add_charts(&document, &source->history, &log);
    }
    }
    return document;
}

bool source_document(Source *source, Narrowing narrowing, Document *document, Error *error) {
    const char *key =
        text_join(TEXTS(text_join(narrowing.scenarios, ","), text_join(narrowing.strategies, ","),
                        text_join(narrowing.benchmarks, "\n")),
                  "\n");
    size_t number = name_number(&source->narrowings, key);
    if (number >= source->documents.count) {
        Source *kept = NEW(Source, 1);
        *kept = *source;
        if (source->kind == SOURCE_RUN ? !narrow_run(&kept->run, narrowing, error)
                                       : !narrow_by_name(kept, narrowing, error)) {
            return FAIL(error, "%s: %s", source->name, error->message);
        }
        LIST_PUSH(source->documents, document_of(kept));
    }
    *document = source->documents.items[number];
    return true;
}
