#include "report/content/run/scenario_charts.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/units.h"
#include "report/content/run/captions.h"
#include "report/content/run/findings.h"
#include "report/content/run/metric_charts.h"
#include "report/content/run/metric_panels.h"

// A budget further above the worst frame than this would squeeze the frames into a corner.
static const double BUDGET_IN_SIGHT = 4;
// With more dots than this, a panel needs the whole width, and intervals would hide the names.
enum { MAX_DOTS_WITH_INTERVALS = 12 };
static const double WIDEST_LINEAR_MEMORY = 3;

// The mean of the logarithms of its ratios; infinite if it failed anywhere, to come last.
static double overall_time(GroupList groups, const char *strategy) {
    Samples logs = {0};
    FOR_EACH (group, groups) {
        const Case *item = group_case(*group, strategy);
        if (item) {
            LIST_PUSH(logs, item->failure || item->reference
                                ? INFINITY
                                : log(item->metrics[METRIC_RATIO].value));
        }
    }
    return isnan(mean(logs)) ? INFINITY : mean(logs);
}

static const char *row_name(const Case *item) {
    return item->reference ? text_format("(%s)", item->strategy) : item->strategy;
}

static Point overview_cell(const Case *item, size_t column) {
    Point point = {.x = (double)column, .y = item->metrics[METRIC_RATIO]};
    if (item->failure) {
        return (Point){.x = point.x, .y = exactly(NAN), .note = "failed"};
    }
    if (item->reference || item->verdict == VERDICT_SAME || item->verdict == VERDICT_UNCLEAR) {
        point.shade = 1;
        point.note = text_format("%s %s", show_ratio(item->metrics[METRIC_RATIO].value),
                                 item->reference ? "reference" : VERDICT_NAMES[item->verdict]);
    }
    return point;
}

Chart overview_chart(const Run *run, GroupList groups) {
    Panel panel = {.shape = SHAPE_HEATMAP, .y = metric_axis(&METRICS[METRIC_RATIO])};
    TextList all = strategies_of_groups(groups);
    TextList strategies = {0};
    Samples keys = {0};
    FOR_EACH (name, all) {
        if (!is_baseline(*name)) {
            LIST_INSERT_SORTED(strategies, keys, *name, overall_time(groups, *name));
        }
    }
    FOR_EACH (group, groups) {
        LIST_PUSH(panel.x.categories, group_name(groups, *group));
    }
    FOR_EACH (name, strategies) {
        Series row = {.name = *name, .strategy = *name};
        for (size_t column = 0; column < groups.count; ++column) {
            const Case *item = group_case(groups.items[column], *name);
            if (item) {
                LIST_PUSH(row.points, overview_cell(item, column));
                row.name = row_name(item);
            }
        }
        LIST_PUSH(panel.series, row);
    }
    Chart chart = {.name = "overview",
                   .title = "Frame time with each strategy, relative to no pool",
                   .subtitle =
                       "Blue is clearly faster than " BASELINE " and orange clearly slower; "
                       "grey is no finding.",
                   .alt = finding_of_extremes(groups),
                   .caption = groups_caption(run, groups, BY_ROUNDS)};
    if (panel.series.count > 0) {
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

Chart ratios_chart(const Run *run, GroupList groups) {
    Chart chart = metric_chart(run, groups, &METRICS[METRIC_RATIO], "ratios",
                               "Frame time relative to no pool, with intervals");
    chart.subtitle = "The control is " BASELINE " with another code layout: a difference no larger "
                     "than its own is no finding.";
    TextList findings = {0};
    FOR_EACH (group, groups) {
        const char *finding = finding_of_ranking(run, *group, group_name(groups, *group));
        if (finding) {
            LIST_PUSH(findings, finding);
        }
    }
    chart.alt = findings.count > 0 ? text_join(findings, " ") : chart.alt;
    return chart;
}

static Panel tails_panel(const Group *group, const char *title) {
    Panel panel = {.title = title,
                   .shape = SHAPE_ROWS,
                   .x = {.categories = TEXTS("median frame", "99th percentile", "worst frame")},
                   .y = {.label = "frame time",
                         .unit = UNIT_NANOSECONDS,
                         .better = BETTER_LOWER,
                         .scale = SCALE_LOG}};
    double worst_ns = 0;
    CaseList ranked = cases_ranked(group, &METRICS[METRIC_WORST_FRAME]);
    FOR_EACH (each, ranked) {
        const Case *item = *each;
        if (item->failure) {
            panel_add_row(&panel, item->strategy, item->strategy, exactly(NAN), "failed");
            continue;
        }
        Series row = {.name = row_name(item), .strategy = item->strategy};
        LIST_PUSH(row.points,
                  (Point){.x = 0, .y = exactly(item->metrics[METRIC_MEDIAN_FRAME].value)});
        LIST_PUSH(row.points, (Point){.x = 1, .y = exactly(item->metrics[METRIC_P99_FRAME].value)});
        LIST_PUSH(row.points, (Point){.x = 2,
                                      .y = exactly(item->metrics[METRIC_WORST_FRAME].value),
                                      .note = item->moving_pause ? "*" : NULL});
        LIST_PUSH(panel.series, row);
        worst_ns = fmax(worst_ns, item->metrics[METRIC_WORST_FRAME].value);
    }
    if (worst_ns * BUDGET_IN_SIGHT > group_budget_ns(group)) {
        LIST_PUSH(panel.levels, (Guide){group_budget_ns(group), "budget"});
    }
    return panel;
}

Chart tails_chart(const Run *run, GroupList groups) {
    Chart chart = {.name = "tails",
                   .title = "Frame-time tails",

                   .alt = finding_of_budget(groups),
                   .caption = groups_caption(run, groups, BY_FRAME_MEDIANS),
                   .columns = 2};
    FOR_EACH (group, groups) {
        LIST_PUSH(chart.panels, tails_panel(*group, group_name(groups, *group)));
        FOR_EACH (item, (*group)->cases) {
            if (!item->failure && item->moving_pause) {
                chart.subtitle = "* marks a far longer pause that moves between frames, and so is "
                                 "lost in the medians.";
            }
        }
    }
    return chart;
}

static Panel memory_panel(const Group *group, const char *title, bool crowded) {
    Panel panel = {.title = title,
                   .shape = SHAPE_SCATTER,
                   .x = metric_axis(&METRICS[METRIC_PEAK_BYTES]),
                   .y = metric_axis(&METRICS[METRIC_RATIO])};
    Samples bytes = {0};
    FOR_EACH (item, group->cases) {
        if (item->failure) {
            continue;
        }
        if (item->reference) {
            LIST_PUSH(panel.levels, (Guide){item->metrics[METRIC_RATIO].value, item->strategy});
            continue;
        }
        Series dot = {.name = item->strategy, .strategy = item->strategy};
        LIST_PUSH(dot.points, (Point){.x = item->metrics[METRIC_PEAK_BYTES].value,
                                      .y = crowded ? exactly(item->metrics[METRIC_RATIO].value)
                                                   : item->metrics[METRIC_RATIO]});
        LIST_PUSH(panel.series, dot);
        LIST_PUSH(bytes, item->metrics[METRIC_PEAK_BYTES].value);
    }
    bool wide = quantile(bytes, 1) > WIDEST_LINEAR_MEMORY * quantile(bytes, 0);
    panel.x.scale = wide ? SCALE_LOG : SCALE_LINEAR;
    return panel;
}

Chart memory_chart(const Run *run, GroupList groups) {
    bool crowded = strategies_of_groups(groups).count > MAX_DOTS_WITH_INTERVALS;
    Chart chart = {.name = "memory",
                   .title = "Time against peak memory",
                   .subtitle =
                       text_format("Towards the bottom left is better.%s",
                                   crowded ? " The chart of ratios has the intervals." : ""),
                   .alt = finding_of_memory(groups),
                   .caption = groups_caption(run, groups, BY_ROUNDS),
                   .columns = crowded ? 1 : 2};
    FOR_EACH (group, groups) {
        Panel panel = memory_panel(*group, group_name(groups, *group), crowded);
        if (panel.series.count > 0) {
            LIST_PUSH(chart.panels, panel);
        }
    }
    return chart;
}

Chart allocations_chart(const Run *run, GroupList groups) {
    Chart chart = metric_chart(run, groups, &METRICS[METRIC_PLAY_ALLOCATIONS], "allocations",
                               "Allocations during play, in total");
    chart.subtitle = "Loading and teardown are left out. A pool that was not pre-warmed allocates "
                     "while it grows.";
    return chart;
}

Chart cold_chart(const Run *run, GroupList groups) {
    GroupList timed = {0};
    FOR_EACH (group, groups) {
        CaseList ranked = cases_ranked(*group, &METRICS[METRIC_COLD]);
        if (ranked.count > 0 && case_value(ranked.items[0], METRIC_COLD) > 0) {
            LIST_PUSH(timed, *group);
        }
    }
    Chart chart = metric_chart(run, timed, &METRICS[METRIC_COLD], "cold",
                               "A cold process: start, load, play, exit");
    chart.subtitle = "These were not run in lockstep, so small differences mean little.";
    return chart;
}
