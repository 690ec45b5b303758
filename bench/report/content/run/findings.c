#include "report/content/run/findings.h"

#include <math.h>

#include "analysis/summary.h"
#include "base/units.h"
#include "report/content/run/micro_standing.h"
#include "report/content/run/words.h"

enum { MAX_NAMED = 4 };

// A case, and where it was found.
typedef struct {
    const Group *group;
    const Case *item;
} Sighting;

static const Case *fastest_strategy(const Group *group) {
    CaseList ranked = cases_by_time(group);
    FOR_EACH (item, ranked) {
        if (case_contends(*item)) {
            return *item;
        }
    }
    return NULL;
}

static TextList ties_of(const Run *run, const Group *group, const Case *best) {
    TextList ties = {0};
    CaseList ranked = cases_by_time(group);
    FOR_EACH (item, ranked) {
        if (*item != best && case_contends(*item) && best->samples[METRIC_TOTAL].count > 0 &&
            compare_cases(group, *item, best, run->tolerance).verdict != VERDICT_SLOWER) {
            LIST_PUSH(ties, (*item)->strategy);
        }
    }
    return ties;
}

const char *finding_of_ranking(const Run *run, const Group *group, const char *name) {
    const Case *best = fastest_strategy(group);
    if (!best) {
        return NULL;
    }
    TextList winners = {0};
    TextList losers = {0};
    CaseList ranked = cases_by_time(group);
    for (size_t i = ranked.count; i-- > 0;) {
        const Case *item = ranked.items[i];
        const char *entry =
            text_format("%s (%s)", item->strategy, show_ratio(item->metrics[METRIC_RATIO].value));
        if (case_contends(item) && item->verdict == VERDICT_SLOWER) {
            LIST_PUSH(losers, entry);
        } else if (case_contends(item) && item->verdict == VERDICT_FASTER) {
            LIST_PUSH(winners, entry);
        }
    }
    Buffer text = {0};
    if (best->verdict == VERDICT_FASTER) {
        TextList ties = ties_of(run, group, best);
        buffer_printf(&text, "In %s, %s is fastest, at %s the time of " BASELINE "%s%s", name,
                      best->strategy, show_brief(UNIT_RATIO, best->metrics[METRIC_RATIO]),
                      ties.count > 0 ? ", but not clearly ahead of " : "",
                      join_some(ties, MAX_NAMED));
    } else if (winners.count > 0) {
        buffer_printf(&text, "In %s, only %s %s clearly faster than " BASELINE, name,
                      join_some(winners, MAX_NAMED), is_or_are(winners));
    } else {
        buffer_printf(&text, "In %s, no strategy is clearly faster than " BASELINE, name);
    }
    if (losers.count > 0) {
        buffer_printf(&text, "; %s %s to " BASELINE, join_some(losers, MAX_NAMED),
                      losers.count == 1 ? "loses" : "lose");
    }
    return text_format("%s.", text.chars);
}

static const char *show_effect(GroupList groups, Sighting found) {
    return text_format("%s in %s, at %s the time of " BASELINE ": %s a frame, or %s of the budget",
                       found.item->strategy, group_name(groups, found.group),
                       show_ratio(found.item->metrics[METRIC_RATIO].value),
                       show_time(fabs(found.item->metrics[METRIC_DIFFERENCE_US].value) * 1000),
                       show_percent(fabs(found.item->metrics[METRIC_BUDGET_SHARE].value)));
}

const char *finding_of_extremes(GroupList groups) {
    Sighting best = {0};
    Sighting worst = {0};
    bool any = false;
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            any = any || case_contends(item);
            Sighting *extreme = item->verdict == VERDICT_FASTER   ? &best
                                : item->verdict == VERDICT_SLOWER ? &worst
                                                                  : NULL;
            if (case_contends(item) && extreme &&
                (!extreme->item || fabs(item->metrics[METRIC_BUDGET_SHARE].value) >
                                       fabs(extreme->item->metrics[METRIC_BUDGET_SHARE].value))) {
                *extreme = (Sighting){*group, item};
            }
        }
    }
    if (!any) {
        return NULL;
    }
    return text_format(
        "%s %s",
        best.item ? text_format("The largest saving is by %s.", show_effect(groups, best))
                  : "No strategy clearly saves time.",
        worst.item ? text_format("The largest loss is by %s.", show_effect(groups, worst))
                   : "No strategy is clearly slower than " BASELINE ".");
}

// The medians of frames hide a pause that falls on a different frame in each round.
static const char *hidden_overrun(GroupList groups) {
    Sighting longest = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (!item->failure && item->moving_pause &&
                item->metrics[METRIC_RAW_MAX].value > group_budget_ns(*group) &&
                (!longest.item || item->metrics[METRIC_RAW_MAX].value >
                                      longest.item->metrics[METRIC_RAW_MAX].value)) {
                longest = (Sighting){*group, item};
            }
        }
    }
    return !longest.item ? ""
                         : text_format(" That is by each frame's median: a pause that moves "
                                       "between frames breaks the budget, at %s with %s in %s.",
                                       show_time(longest.item->metrics[METRIC_RAW_MAX].value),
                                       longest.item->strategy, group_name(groups, longest.group));
}

const char *finding_of_budget(GroupList groups) {
    Sighting worst = {0};
    TextList late = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (item->failure || !(item->metrics[METRIC_WORST_FRAME].value > 0)) {
                continue;
            }
            if (!worst.item || item->metrics[METRIC_WORST_FRAME].value >
                                   worst.item->metrics[METRIC_WORST_FRAME].value) {
                worst = (Sighting){*group, item};
            }
            if (item->metrics[METRIC_FRAMES_OVER_BUDGET].value > 0) {
                LIST_PUSH(late,
                          text_format("%s with %s in %s",
                                      show_count(item->metrics[METRIC_FRAMES_OVER_BUDGET].value),
                                      item->strategy, group_name(groups, *group)));
            }
        }
    }
    if (!worst.item) {
        return NULL;
    }
    double budget_ns = group_budget_ns(worst.group);
    return text_format(
        "%s The worst frame takes %s, which is %s of the %s budget, with %s in %s.%s",
        late.count > 0 ? text_format("Frames over budget: %s.", join_some(late, MAX_NAMED))
                       : "No frame goes over budget.",
        show_time(worst.item->metrics[METRIC_WORST_FRAME].value),
        show_percent(worst.item->metrics[METRIC_WORST_FRAME].value / budget_ns),
        show_time(budget_ns), worst.item->strategy, group_name(groups, worst.group),
        hidden_overrun(groups));
}

const char *finding_of_memory(GroupList groups) {
    TextList costs = {0};
    FOR_EACH (group, groups) {
        const Case *best = fastest_strategy(*group);
        const Case *baseline = group_case(*group, BASELINE);
        if (best) {
            LIST_PUSH(costs,
                      text_format(
                          "%s for %s in %s%s", show_bytes(best->metrics[METRIC_PEAK_BYTES].value),
                          best->strategy, group_name(groups, *group),
                          baseline
                              ? text_format(" (" BASELINE ": %s)",
                                            show_bytes(baseline->metrics[METRIC_PEAK_BYTES].value))
                              : ""));
        }
    }
    return costs.count == 0 ? NULL
                            : text_format("Peak memory of the strategy with the lowest time: %s.",
                                          join_some(costs, MAX_NAMED));
}

static const char *finding_of_floor(const Group *group, const char *name) {
    const Case *floor = group_reference(group);
    const Case *best = fastest_strategy(group);
    if (!floor || !best) {
        return NULL;
    }
    double gap_us =
        best->metrics[METRIC_DIFFERENCE_US].value - floor->metrics[METRIC_DIFFERENCE_US].value;
    return text_format(
        "The floor, %s on a packed array with no pool, takes %s the time of " BASELINE ": %s.",
        name, show_ratio(floor->metrics[METRIC_RATIO].value),
        gap_us > 0 ? text_format("that leaves %s a frame for any pool to win beyond %s",
                                 show_time(gap_us * 1000), best->strategy)
                   : text_format("%s is level with it", best->strategy));
}

const char *finding_of_threads(const Group *group) {
    CaseList ranked = cases_by_time(group);
    const Case *item = group_case(group, BASELINE);
    item = item ? item : ranked.count > 0 ? ranked.items[0] : NULL;
    if (!group->threaded || !item || item->failure) {
        return NULL;
    }
    Buffer text = {0};
    buffer_printf(&text,
                  "In %s the times are the main thread's alone: with %s, %s in the mean frame and "
                  "%s in the worst.",
                  group_label(group), item->strategy,
                  show_time(item->metrics[METRIC_MEAN_FRAME].value),
                  show_time(item->metrics[METRIC_WORST_FRAME].value));
    double wait_frames = params_number(item->facts, "wait_frames");
    if (!isnan(wait_frames)) {
        buffer_printf(&text, " A request waits %s (%s) for its path.",
                      counted(wait_frames, "frame"),
                      show_time(wait_frames * group_budget_ns(group)));
    }
    if (item->samples[METRIC_BACKGROUND].count > 0) {
        buffer_printf(&text, " The workers need at most %s after a frame to finish its requests.",
                      show_time(median(item->samples[METRIC_BACKGROUND])));
    }
    return text.chars;
}

static const char *finding_of_queries(const Group *group) {
    Params facts = group->cases.count > 0 ? group->cases.items[0].facts : (Params){0};
    if (!params_text(facts, "queries")) {
        return NULL;
    }
    double wrong = params_number(facts, "wrong_lengths");
    return text_format(
        "%s of the %s queries were solved, with a total length of %.3f; %s.",
        show_count(params_number(facts, "solved")), show_count(params_number(facts, "queries")),
        params_number(facts, "total_length"),
        wrong > 0 ? text_format("the file gives another length for %s of them", show_count(wrong))
                  : "each length is the file's");
}

static const char *finding_of_control(const Run *run, GroupList groups) {
    const Group *widest = NULL;
    FOR_EACH (group, groups) {
        double change = fabs((*group)->control.value - 1);
        if (!isnan(change) && (!widest || change > fabs(widest->control.value - 1))) {
            widest = *group;
        }
    }
    if (!widest) {
        return NULL;
    }
    return text_format("The control, " BASELINE " built again with another code layout, differs by "
                       "%s%.1f%% in %s. A change counts only beyond its scenario's control and the "
                       "tolerance of %s.",
                       groups.count > 1 ? "at most " : "", fabs(widest->control.value - 1) * 100,
                       group_name(groups, widest), show_percent(run->tolerance));
}

static void add(TextList *findings, const char *sentence) {
    if (sentence) {
        LIST_PUSH(*findings, sentence);
    }
}

TextList findings_of(const Run *run) {
    TextList findings = {0};
    GroupList groups = groups_of_part(run, NULL, NULL);
    GroupList plain = plain_groups(run);
    add(&findings, finding_of_extremes(groups));
    FOR_EACH (group, plain) {
        const char *name = group_name(plain, *group);
        add(&findings, finding_of_ranking(run, *group, name));
        add(&findings, finding_of_floor(*group, name));
        add(&findings, finding_of_queries(*group));
        add(&findings, finding_of_threads(*group));
    }
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        add(&findings, finding_of_threads(*LIST_LAST(*sweep)));
    }
    add(&findings, finding_of_budget(groups));
    add(&findings, finding_of_micro(cells_of_part(run, NULL, NULL)));
    add(&findings, finding_of_control(run, groups));
    return findings;
}
