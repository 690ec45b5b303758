#include "report/content/run/cautions.h"

#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

// Of the ratio to the baseline, which takes out what caches do to every design.
static const double NOTABLE_GROWTH = 3;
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
            note_failure(&failures, item->strategy, item->failure, group_label(group));
        }
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            note_failure(&failures, item->strategy, item->failure, "micro");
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
        say(&cautions,
            "%s replayed each game's spawns and despawns, without its logic. Nothing "
            "here was measured in Unity or Godot 4.",
            text_join_and(titles));
    }
    LIST_PUSH(cautions, finding_of_hidden_pause(groups_of_part(run, NULL, NULL)));
    return without_nulls(LIST_CONCAT(cautions, run->notes));
}

// One strategy's cost at one size. Sizes are compared within a series.
typedef struct {
    const char *series, *place;
    double size, time_ns;
    Interval ratio;
} Cost;
typedef LIST_OF(Cost) Costs;

static Costs costs_of(const Run *run, const StrategyNote *note) {
    Costs costs = {0};
    FOR_EACH (cell, run->micro) {
        const MicroCase *item = note->runtime ? NULL : micro_case(cell, note->name);
        if (item) {
            LIST_PUSH(costs, (Cost){.series = text_format("%s %g", cell->pattern, cell->size),
                                    .place = "an acquire and release",
                                    .size = cell->live,
                                    .time_ns = item->ns_per_pair.value,
                                    .ratio = item->ratio});
        }
    }
    FOR_EACH (group, run->groups) {
        const Case *item = group_case(group, note->name);
        const char *series =
            phrase_of(TEXTS(group->scenario, group->context.study, group->context.part));
        if (item && text_equal(group->runtime, note->runtime)) {
            LIST_PUSH(costs, (Cost){.series = series,
                                    .place = text_format("a frame of %s",
                                                         game_name(only_group(group), group)),
                                    .size = fmax(case_value(item, METRIC_PEAK_LIVE),
                                                 params_number(group->params, "prewarm")),
                                    .time_ns = case_value(item, METRIC_MEAN_FRAME),
                                    .ratio = case_interval(item, METRIC_RATIO)});
        }
    }
    return costs;
}

static bool clearly_grows(const Cost *small, const Cost *large) {
    // A test that was cut short has no interval, only a figure far above the baseline's.
    double least = isnan(large->ratio.low) ? large->ratio.value / NOTABLE_GROWTH : large->ratio.low;
    return small->size < large->size && least > fmax(1, small->ratio.value) &&
           text_equal(small->series, large->series);
}

TextList growing_costs(const Run *run) {
    TextList sentences = {0};
    FOR_EACH (note, run->strategies) {
        Costs costs = costs_of(run, note);
        const Cost *from = NULL;
        const Cost *to = NULL;
        double steepest = NOTABLE_GROWTH;
        FOR_EACH (small, costs) {
            FOR_EACH (large, costs) {
                double growth = large->ratio.value / small->ratio.value;
                if (growth > steepest && clearly_grows(small, large)) {
                    steepest = growth;
                    from = small;
                    to = large;
                }
            }
        }
        if (from) {
            say(&sentences,
                "The cost of %s grows with the pool's size: %s takes %s with %s objects "
                "and %s with %s.",
                as_code(note->name), from->place, show_rough_time(from->time_ns),
                show_count(from->size), show_rough_time(to->time_ns), show_count(to->size));
        }
    }
    return sentences;
}
