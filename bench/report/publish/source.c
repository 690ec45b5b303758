#include "report/publish/source.h"

#include <string.h>

#include "formats/file_format.h"
#include "formats/run/run_files.h"
#include "model/selection.h"
#include "report/content/foreign/foreign.h"
#include "report/content/run/report.h"

// A copy of the list with the items for which `wanted` holds; the original is left whole.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declared name
#define KEEP_IF(item, list, wanted)                                                                \
    do {                                                                                           \
        __typeof__(list) kept = {0};                                                               \
        FOR_EACH (item, list) {                                                                    \
            if (wanted) {                                                                          \
                LIST_PUSH(kept, *item);                                                            \
            }                                                                                      \
        }                                                                                          \
        (list) = kept;                                                                             \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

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

static bool allows(TextList chosen, const char *name) {
    return chosen.count == 0 || text_list_has(chosen, name);
}

static bool all_known(TextList chosen, TextList known, const char *what, Error *error) {
    FOR_EACH (name, chosen) {
        if (!text_list_has(known, *name)) {
            return FAIL(error, "no %s '%s' was measured there; %s", what, *name,
                        text_suggest(*name, known));
        }
    }
    return true;
}

static bool keep_scenarios(Run *run, TextList chosen, Error *error) {
    TextList known = {0};
    FOR_EACH (group, run->groups) {
        text_list_add_once(&known, group->scenario);
    }
    if (run->micro.count > 0) {
        LIST_PUSH(known, MICRO_SCENARIO);
    }
    KEEP_IF(group, run->groups, allows(chosen, group->scenario));
    if (!allows(chosen, MICRO_SCENARIO)) {
        run->cautions.count = 0;
    }
    KEEP_IF(cell, run->micro, allows(chosen, MICRO_SCENARIO));
    return all_known(chosen, known, "scenario", error);
}

// The groups and cells are copies by now, so theirs can be changed.
static bool keep_strategies(Run *run, TextList chosen, Error *error) {
    TextList known = {0};
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            text_list_add_once(&known, item->strategy);
        }
        KEEP_IF(item, group->cases, allows(chosen, item->strategy));
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            text_list_add_once(&known, item->strategy);
        }
        KEEP_IF(item, cell->cases, allows(chosen, item->strategy));
    }
    FOR_EACH (misuse, run->misuse) {
        text_list_add_once(&known, misuse->strategy);
    }
    KEEP_IF(group, run->groups, group->cases.count > 0);
    KEEP_IF(cell, run->micro, cell->cases.count > 0);
    KEEP_IF(misuse, run->misuse, allows(chosen, misuse->strategy));
    return all_known(chosen, known, "strategy", error);
}

static bool is_measured(const Run *run, const Study *study) {
    bool found = false;
    FOR_EACH (group, run->groups) {
        found |= text_equal(group->context.study, study->name);
    }
    FOR_EACH (cell, run->micro) {
        found |= text_equal(cell->context.study, study->name);
    }
    return found;
}

static bool narrow_run(Run *run, Narrowing narrowing, Error *error) {
    if (narrowing.benchmarks.count > 0) {
        return FAIL(error, "a run is narrowed by scenario and strategy, not by benchmark");
    }
    if (!keep_scenarios(run, narrowing.scenarios, error) ||
        !keep_strategies(run, narrowing.strategies, error)) {
        return false;
    }
    KEEP_IF(study, run->studies, narrowing.scenarios.count == 0 || is_measured(run, study));
    return true;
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
    KEEP_IF(file, set->files, true);
    FOR_EACH (file, set->files) {
        KEEP_IF(benchmark, file->benchmarks,
                holds_any(benchmark->title, narrowing.benchmarks, &matched));
    }
    FOR_EACH (part, narrowing.benchmarks) {
        if (!text_list_has(matched, *part)) {
            return FAIL(error, "no benchmark's name holds '%s'", *part);
        }
    }
    return true;
}

static bool make_document(const Source *source, Narrowing narrowing, Document *document,
                          Error *error) {
    Source kept = *source;
    if (!(kept.is_run ? narrow_run(&kept.run, narrowing, error)
                      : narrow_set(&kept.set, narrowing, error))) {
        return FAIL(error, "%s: %s", source->name, error->message);
    }
    if (kept.is_run) {
        *document = report_document(&kept.run);
    } else {
        result_set_arrange(&kept.set);
        *document = foreign_document(&kept.set);
    }
    return true;
}

bool source_document(Source *source, Narrowing narrowing, Document *document, Error *error) {
    const char *key =
        text_join(TEXTS(text_join(narrowing.scenarios, ","), text_join(narrowing.strategies, ","),
                        text_join(narrowing.benchmarks, "\n")),
                  "\n");
    size_t number = name_number(&source->narrowings, key);
    if (number < source->documents.count) {
        *document = source->documents.items[number];
        return true;
    }
    if (!make_document(source, narrowing, document, error)) {
        return false;
    }
    LIST_PUSH(source->documents, *document);
    return true;
}
