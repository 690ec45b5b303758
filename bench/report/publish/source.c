#include "report/publish/source.h"

#include <string.h>

#include "formats/file_format.h"
#include "formats/run/run_files.h"
#include "model/selection.h"
#include "report/content/foreign/foreign.h"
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

bool source_read(TextList paths, Source *source, Error *error) {
    *source = (Source){.name = text_join_and(paths)};
    FOR_EACH (path, paths) {
        if (!path_exists(*path)) {
            return FAIL(error, "%s: no such file or folder", *path);
        }
        source->is_run = path_is_folder(*path) || path_is_run(*path);
        if (source->is_run) {
            return paths.count == 1
                       ? read_run(*path, &source->run, error)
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

static bool narrow_set(ResultSet *set, Narrowing narrowing, Error *error) {
    if (narrowing.scenarios.count + narrowing.strategies.count > 0) {
        return FAIL(error, "other tools' results have no scenarios or strategies; narrow them by "
                           "benchmark");
    }
    TextList matched = {0};
    set->files = LIST_COPY(set->files);
    FOR_EACH (file, set->files) {
        file->benchmarks = LIST_FILTER(benchmark, file->benchmarks,
                                       holds_any(benchmark->title, narrowing.benchmarks, &matched));
    }
    result_set_arrange(set);
    const char **unmatched = LIST_FIND(part, narrowing.benchmarks, !text_list_has(matched, *part));
    return !unmatched || FAIL(error, "no benchmark's name holds '%s'", *unmatched);
}

bool source_document(Source *source, Narrowing narrowing, Document *document, Error *error) {
    const char *key =
        text_join(TEXTS(text_join(narrowing.scenarios, ","), text_join(narrowing.strategies, ","),
                        text_join(narrowing.benchmarks, "\n")),
                  "\n");
    size_t number = name_number(&source->narrowings, key);
    if (number >= source->documents.count) {
        Run run = source->run;
        ResultSet set = source->set;
        if (source->is_run ? !narrow_run(&run, narrowing, error)
                           : !narrow_set(&set, narrowing, error)) {
            return FAIL(error, "%s: %s", source->name, error->message);
        }
        LIST_PUSH(source->documents,
                  source->is_run ? report_document(&run) : foreign_document(&set));
    }
    *document = source->documents.items[number];
    return true;
}
