#include "report/content/run/cautions.h"

#include "base/units.h"
#include "report/content/run/captions.h"
#include "report/content/run/words.h"

enum { MAX_NAMED = 3 };

typedef struct {
    const char *strategy, *cause; // the first cause found
    TextList places;
} Failure;
typedef LIST_OF(Failure) Failures;

static void note_failure(Failures *failures, const char *strategy, const char *cause,
                         const char *place) {
    FOR_EACH (failure, *failures) {
        if (text_equal(failure->strategy, strategy)) {
            text_list_add_once(&failure->places, place);
            return;
        }
    }
    LIST_PUSH(*failures, (Failure){strategy, cause, TEXTS(place)});
}

static Failures failures_of(const Run *run) {
    Failures failures = {0};
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            if (item->failure) {
                note_failure(&failures, item->strategy, item->failure, group_label(group));
            }
        }
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            if (item->failure) {
                note_failure(&failures, item->strategy, item->failure, "micro");
            }
        }
    }
    return failures;
}

TextList warnings_of(const Run *run) {
    TextList warnings = {0};
    Failures failures = failures_of(run);
    FOR_EACH (failure, failures) {
        LIST_PUSH(warnings,
                  text_format("%s failed in %s, and is not ranked there: %s%s", failure->strategy,
                              join_some(failure->places, MAX_NAMED), failure->cause,
                              text_ends_with(failure->cause, ".") ? "" : "."));
    }
    if (!run->complete) {
        LIST_PUSH(warnings, "This run is not complete: some of what was selected has no results.");
    }
    if (run->shard_count > 1) {
        LIST_PUSH(warnings, text_format("This is shard %g of %g; poolbench merge joins them.",
                                        run->shard, run->shard_count));
    }
    if (run->quick) {
        LIST_PUSH(warnings, "This is a quick run, so its times are rough. Run without --quick "
                            "before you decide on them.");
    }
    return warnings;
}

static void add_moving_pauses(TextList *cautions, GroupList groups) {
    TextList pauses = {0};
    Samples keys = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (!item->failure && item->moving_pause) {
                const char *pause = text_format("%s against %s for %s in %s",
                                                show_time(item->metrics[METRIC_RAW_MAX].value),
                                                show_time(item->metrics[METRIC_WORST_FRAME].value),
                                                item->strategy, group_label(*group));
                LIST_INSERT_SORTED(pauses, keys, pause, -item->metrics[METRIC_RAW_MAX].value);
            }
        }
    }
    if (pauses.count > 0) {
        LIST_PUSH(*cautions,
                  text_format("A round's longest frame is far above the worst frame shown, which "
                              "is a median across rounds: %s. Such a pause moves between frames, "
                              "as a collector's or a busy machine's does.",
                              join_some(pauses, MAX_NAMED)));
    }
}

TextList cautions_of(const Run *run) {
    TextList cautions = {0};
    if (!run_has_advice(run)) {
        text_list_add_all(&cautions, run->cautions);
    }
    TextList strategies = {0};
    FOR_EACH (group, run->groups) {
        FOR_EACH (note, group->notes) {
            text_list_add_once(&cautions, *note);
        }
        FOR_EACH (item, group->cases) {
            text_list_add_once(&strategies, item->strategy);
        }
    }
    add_moving_pauses(&cautions, groups_of_part(run, NULL, NULL));
    const char *notice = collector_notice(strategies);
    if (notice) {
        LIST_PUSH(cautions, notice);
    }
    text_list_add_all(&cautions, run->notes);
    return cautions;
}
