#include "analysis/merge.h"

#include <string.h>

#include "model/readings.h"

static bool same_selection(const Run *a, const Run *b) {
    return text_equal(a->selection, b->selection) && a->shard_count == b->shard_count;
}

static const char *identity(const CaseContext *context, const char *name, const char *detail) {
    if (!context->study) {
        return text_format("%s (%s)", name, detail);
    }
    return text_format("%s (%s) of the study %s%s%s", name, detail, context->study,
                       context->part ? ", " : "", context->part ? context->part : "");
}

// Everything that it measured, each as a phrase that is the same in any run.
static TextList contents_of(const Run *run) {
    TextList contents = {0};
    if (run->shard_count > 1) {
        LIST_PUSH(contents, text_format("shard %g/%g of the selection %s", run->shard,
                                        run->shard_count, run->selection));
    }
    FOR_EACH (group, run->groups) {
        LIST_PUSH(contents,
                  identity(&group->context, group->scenario, params_setting(group->params)));
    }
    if (run->misuse.count) {
        LIST_PUSH(contents, "the misuse study");
    }
    return contents;
}

static bool parts_agree(const Run *a, const Run *b, Error *error) {
    if (a->build.method != b->build.method) {
        return FAIL(error,
                    "poolbench changed its way of measuring between %s and %s; measure both with "
                    "one version",
                    a->folder, b->folder);
    }
    return !a->commit || !b->commit || text_equal(a->commit, b->commit) ||
           FAIL(error, "%s is of commit %s and %s of %s; only runs of the same code are merged",
                a->folder, a->commit, b->folder, b->commit);
}

static bool parts_fit(Runs parts, Error *error) {
    TextList *contents = NEW(TextList, parts.count);
    for (size_t i = 0; i < parts.count; ++i) {
        contents[i] = contents_of(&parts.items[i]);
        for (size_t j = 0; j < i; ++j) {
            if (!parts_agree(&parts.items[j], &parts.items[i], error)) {
                return false;
            }
            FOR_EACH (item, contents[i]) {
                if (text_list_has(contents[j], *item)) {
                    return FAIL(error, "%s and %s overlap: both hold %s", parts.items[j].folder,
                                parts.items[i].folder, *item);
                }
            }
        }
    }
    return true;
}

// The parts by selection, in the order first given, and within one by shard.
typedef LIST_OF(Runs) Families;

static Families families_of(Runs parts) {
    Families families = {0};
    FOR_EACH (part, parts) {
        if (!LIST_FIND(family, families, same_selection(family->items, part))) {
            Runs family = LIST_FILTER(other, parts, same_selection(other, part));
            family = LIST_SORTED(other, family, other->shard);
            LIST_PUSH(families, family);
        }
    }
    return families;
}

static void find_gaps(Runs family, TextList *gaps) {
    enum { MAX_NAMED = 1000 };
    const Run *first = family.items;
    TextList missing = {0};
    for (size_t shard = 1; (double)shard <= first->shard_count && missing.count < MAX_NAMED;
         ++shard) {
        if (!LIST_FIND(part, family, part->shard == (double)shard)) {
            LIST_PUSH(missing, text_format("%zu/%g", shard, first->shard_count));
        }
    }
    if (missing.count) {
        LIST_PUSH(*gaps, text_format("Missing from the selection of %s: shard %s.", first->folder,
                                     text_join_and(missing)));
    }
    FOR_EACH (part, family) {
        if (!part->complete) {
            LIST_PUSH(*gaps, text_format("%s is not complete.", part->folder));
        }
    }
}

// Returns the place after its last measurement.
static double add_measurements(Run *merged, const Run *part, double first_place) {
    double end = first_place;
    FOR_EACH (group, part->groups) {
        LIST_PUSH(merged->groups, *group);
        LIST_LAST(merged->groups)->context.order += first_place;
        end = fmax(end, group->context.order + first_place + 1);
    }
    LIST_APPEND(merged->misuse, part->misuse);
    return end;
}

static void add_descriptions(Run *merged, const Run *part) {
    merged->quick = merged->quick || part->quick;
    merged->seconds += part->seconds;
    merged->commit = merged->commit ? merged->commit : part->commit;
    if (part->date && (!merged->date || strcmp(part->date, merged->date) < 0)) {
        merged->date = part->date;
    }
    FOR_EACH (strategy, part->strategies) {
        if (!group_strategy(merged, &(Group){.runtime = strategy->runtime}, strategy->name)) {
            LIST_PUSH(merged->strategies, *strategy);
        }
    }
    FOR_EACH (runtime, part->runtimes) {
        if (!run_runtime(merged, runtime->name)) {
            LIST_PUSH(merged->runtimes, *runtime);
        }
    }
    FOR_EACH (note, part->notes) {
        text_list_add_once(&merged->notes, *note);
    }
    FOR_EACH (study, part->studies) {
        if (!LIST_FIND(known, merged->studies, text_equal(known->name, study->name))) {
            LIST_PUSH(merged->studies, *study);
        }
    }
}

static const char *platform_of(const Run *part) {
    return text_format("%s with %s", machine_show(&part->machine), build_show(&part->build));
}

// The run names its first part's machine, so the measurements made elsewhere carry their own.
static void mark_platforms(Run *merged, Runs parts) {
    FOR_EACH (part, parts) {
        const char *machine = machine_show(&part->machine);
        TextList names = {0};
        FOR_EACH (group, part->groups) {
            group->context.machine = group->context.machine ? group->context.machine : machine;
            text_list_add_once(&names,
                               group->context.study ? group->context.study : group_label(group));
        }
        if (names.count) {
            LIST_PUSH(merged->notes, text_format("Measured on %s: %s.", platform_of(part),
                                                 text_join(names, "; ")));
        }
    }
}

bool runs_merge(Runs parts, Run *merged, TextList *gaps, Error *error) {
    if (!parts_fit(parts, error)) {
        return false;
    }
    Families families = families_of(parts);
    if (families.count == 0) {
        return FAIL(error, "there is no run to merge");
    }
    const Run *first = families.items[0].items;
    *merged = (Run){.machine = first->machine,
                    .build = first->build,
                    .tolerance = first->tolerance,
                    .shard = 1,
                    .shard_count = 1};
    if (LIST_FIND(part, parts, !text_equal(platform_of(part), platform_of(first)))) {
        mark_platforms(merged, parts);
    }
    TextList selections = {0};
    double first_place = 0;
    FOR_EACH (family, families) {
        double end = first_place;
        FOR_EACH (part, *family) {
            end = fmax(end, add_measurements(merged, part, first_place));
            add_descriptions(merged, part);
        }
        first_place = end;
        find_gaps(*family, gaps);
        LIST_PUSH(selections, family->items->selection ? family->items->selection : "");
    }
    merged->groups = LIST_SORTED(group, merged->groups, group->context.order);
    merged->selection = text_join(selections, " + ");
    merged->complete = gaps->count == 0;
    LIST_APPEND(merged->notes, *gaps);
    return true;
}
