#include "report/content/run/cautions.h"

#include "analysis/significance.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

enum { MAX_TOLD_FAILURES = 8 };

typedef struct {
    const char *strategy, *cause;
    TextList places;
} Failure;
typedef LIST_OF(Failure) Failures;

// A null cause is no failure.
static void note_failure(Failures *failures, const char *strategy, const char *cause,
                         const char *place) {
    Failure *known =
        LIST_FIND(failure, *failures,
                  text_equal(failure->strategy, strategy) && text_equal(failure->cause, cause));
    if (known) {
        text_list_add_once(&known->places, place);
    } else if (cause) {
        LIST_PUSH(*failures,
                  (Failure){.strategy = strategy, .cause = cause, .places = TEXTS(place)});
    }
}

TextList warnings_of(const Run *run) {
    Failures failures = {0};
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            note_failure(&failures, item->strategy, item->failure,
                         group_is_micro(group) ? group->scenario : group_label(group));
        }
    }
    TextList warnings = {0};
    FOR_EACH (failure, failures) {
        if (warnings.count == MAX_TOLD_FAILURES) {
            say(&warnings, "`summary.json` has the causes of %s.",
                show_counted((double)(failures.count - warnings.count), "more failure"));
            break;
        }
        say(&warnings, "%s failed in %s: %s%s", as_code(failure->strategy),
            join_some(failure->places), failure->cause,
            text_ends_with(failure->cause, ".") ? "" : ".");
    }
    if (!run->complete) {
        say(&warnings, "This run is not complete: some of what was selected has no results.");
    }
    if (run->shard_count > 1) {
        say(&warnings, "This is shard %g of %g; `poolbench merge` joins them.", run->shard,
            run->shard_count);
    }
    if (run->quick) {
        say(&warnings, "This is a quick run, so its times are rough. Run without `--quick` before "
                       "you decide.");
    }
    return warnings;
}

TextList cautions_of(const Run *run) {
    TextList cautions = {0};
    FOR_EACH (note, run->strategies) {
        if (note->waived.count > 0) {
            say(&cautions, "%s was allowed to break part of the pool contract, by %s.",
                as_code(note->name),
                as_code(text_format("--waive %s", text_join(note->waived, " --waive "))));
        }
    }
    FOR_EACH (group, run->groups) {
        FOR_EACH (note, group->notes) {
            text_list_add_once(&cautions, *note);
        }
    }
    TextList titles = LIST_MAP(TextList, runtime, run->runtimes, runtime->title);
    if (titles.count > 0) {
        say(&cautions, "%s replayed each game's spawns and despawns, without its logic.",
            text_join_and(titles));
    }
    FOR_EACH (runtime, run->runtimes) {
        text_list_add_once(&cautions, runtime->caveat);
    }
    LIST_PUSH(cautions, finding_of_hidden_pause(groups_of_part(run, NULL, NULL)));
    return without_nulls(LIST_CONCAT(cautions, run->notes));
}

// "2.1 µs with 1,000".
static const char *cost_at_size(const Group *group, const char *strategy) {
    MetricId time = group_is_micro(group) ? METRIC_TOTAL : METRIC_MEAN_FRAME;
    return text_format("%s with %s", show_rough_time(case_value(group_case(group, strategy), time)),
                       show_count(pool_size(group, strategy)));
}

TextList growing_costs(const Run *run) {
    TextList sentences = {0};
    FOR_EACH (note, run->strategies) {
        Growth found = steepest_growth(run, note);
        if (found.small) {
            say(&sentences,
                "The cost of %s grows with the pool's size: %s takes %s objects and %s.",
                as_code(note->name),
                group_is_micro(found.small)
                    ? "an acquire and release"
                    : text_format("a frame of %s", game_name(only_group(found.small), found.small)),
                cost_at_size(found.small, note->name), cost_at_size(found.large, note->name));
        }
    }
    return sentences;
}
