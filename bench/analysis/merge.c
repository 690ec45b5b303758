#include "analysis/merge.h"

#include <math.h>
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
    FOR_EACH (cell, run->micro) {
        LIST_PUSH(contents, identity(&cell->context, "micro", micro_label(cell)));
    }
    if (run->misuse.count) {
        LIST_PUSH(contents, "the misuse study");
    }
    return contents;
}

static bool parts_agree(const Run *a, const Run *b, Error *error) {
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
        size_t found = 0;
        while (found < families.count && !same_selection(families.items[found].items, part)) {
            ++found;
        }
        if (found == families.count) {
            LIST_PUSH(families, (Runs){0});
        }
        Runs *family = &families.items[found];
        LIST_PUSH(*family, *part);
        Run *place = LIST_LAST(*family);
        for (; place > family->items && place[-1].shard > part->shard; --place) {
            *place = place[-1];
        }
        *place = *part;
    }
    return families;
}

static void find_gaps(Runs family, TextList *gaps) {
    enum { MAX_NAMED = 1000 };
    const Run *first = family.items;
    TextList missing = {0};
    for (size_t shard = 1; (double)shard <= first->shard_count && missing.count < MAX_NAMED;
         ++shard) {
        bool present = false;
        FOR_EACH (part, family) {
            present = present || part->shard == (double)shard;
        }
        if (!present) {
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

// The `order` of each group and cell so far.
typedef struct {
    Samples groups, cells;
} Places;

// Returns the place after its last measurement.
static double add_measurements(Run *merged, Places *places, const Run *part, double first_place) {
    double end = first_place;
    FOR_EACH (original, part->groups) {
        Group group = *original;
        group.context.order += first_place;
        end = fmax(end, group.context.order + 1);
        LIST_INSERT_SORTED(merged->groups, places->groups, group, group.context.order);
    }
    FOR_EACH (original, part->micro) {
        MicroCell cell = *original;
        cell.context.order += first_place;
        end = fmax(end, cell.context.order + 1);
        LIST_INSERT_SORTED(merged->micro, places->cells, cell, cell.context.order);
    }
    FOR_EACH (misuse, part->misuse) {
        LIST_PUSH(merged->misuse, *misuse);
    }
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
        bool known = false;
        FOR_EACH (other, merged->studies) {
            known = known || text_equal(other->name, study->name);
        }
        if (!known) {
            LIST_PUSH(merged->studies, *study);
        }
    }
}

static const char *platform_of(const Run *part) {
    return text_format("%s with %s", machine_show(&part->machine), build_show(&part->build));
}

// The run names its first part's machine, so the measurements made elsewhere carry their own.
static void mark_platforms(Run *merged, Runs parts) {
    bool mixed = false;
    FOR_EACH (part, parts) {
        mixed = mixed || !text_equal(platform_of(part), platform_of(merged));
    }
    for (size_t i = 0; mixed && i < parts.count; ++i) {
        const Run *part = &parts.items[i];
        const char *machine = machine_show(&part->machine);
        TextList names = {0};
        FOR_EACH (group, part->groups) {
            group->context.machine = group->context.machine ? group->context.machine : machine;
            text_list_add_once(&names,
                               group->context.study ? group->context.study : group_label(group));
        }
        FOR_EACH (cell, part->micro) {
            cell->context.machine = cell->context.machine ? cell->context.machine : machine;
            text_list_add_once(&names, text_format("micro (%s)", micro_label(cell)));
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
    mark_platforms(merged, parts);
    TextList selections = {0};
    Places places = {0};
    double first_place = 0;
    FOR_EACH (family, families) {
        double end = first_place;
        FOR_EACH (part, *family) {
            end = fmax(end, add_measurements(merged, &places, part, first_place));
            add_descriptions(merged, part);
        }
        first_place = end;
        find_gaps(*family, gaps);
        LIST_PUSH(selections, family->items->selection ? family->items->selection : "");
    }
    merged->selection = text_join(selections, " + ");
    merged->complete = gaps->count == 0;
    text_list_add_all(&merged->notes, *gaps);
    return true;
}
