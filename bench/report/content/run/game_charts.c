#include "analysis/statistics.h"
#include "report/content/run/captions.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

// A budget further above the worst frame than this would squeeze the frames into a corner.
static const double BUDGET_IN_SIGHT = 4;
// With more dots than this, a panel needs the whole width, and intervals would hide the names.
enum { MAX_DOTS_WITH_INTERVALS = 12 };

static const char *row_name(const Case *item) {
    return item->reference ? text_format("(%s)", item->strategy) : item->strategy;
}

static Point overview_cell(const Case *item, size_t column) {
    Point point = case_point(item, METRIC_RATIO, (double)column);
    bool grey =
        item->reference || item->verdict == VERDICT_SAME || item->verdict == VERDICT_UNCLEAR;
    point.shade = grey && !item->failure ? 1 : 0;
    return point;
}

// The mean of the logarithms of its ratios; NaN for a failure or the floor, to come last.
static double overall_time(const Series *row) {
    Samples logs = LIST_MAP(Samples, point, row->points, log(point->y.value));
    return text_equal(row->name, row->strategy) ? mean(logs) : NAN;
}

static Chart overview_chart(const Run *run, GroupList groups) {
    Panel panel = {.shape = SHAPE_HEATMAP, .y = metric_axis(METRIC_RATIO)};
    for (size_t column = 0; column < groups.count; ++column) {
        LIST_PUSH(panel.x.categories, group_name(groups, groups.items[column]));
        FOR_EACH (item, groups.items[column]->cases) {
            if (!is_baseline(item->strategy)) {
                Series *row = panel_series(&panel, row_name(item));
                row->strategy = item->strategy;
                LIST_PUSH(row->points, overview_cell(item, column));
            }
        }
    }
    panel.series = LIST_SORTED(row, panel.series, overall_time(row));
    Chart chart = {.name = "overview",
                   .title = "Frame time with each pool, against not pooling",
                   .subtitle = "Blue: faster. Orange: slower. Grey: too small to tell from noise, "
                               "or (in brackets) not a pool.",
                   .alt = tell_advised(groups, leading_group(groups), METRIC_RATIO),
                   .caption = groups_caption(run, groups, METRIC_RATIO)};
    LIST_PUSH(chart.panels, panel);
    return chart;
}

static Panel tails_panel(const Group *group, const char *title) {
    const MetricId metrics[] = {METRIC_MEDIAN_FRAME, METRIC_P99_FRAME, tail_metric(group)};
    Panel panel = {.title = title, .shape = SHAPE_ROWS, .y = metric_axis(METRIC_MEAN_FRAME)};
    panel.y.label = "frame time";
    panel.y.scale = SCALE_LOG;
    panel.x.categories = LIST_MAP(TextList, id, AS_LIST(metrics), METRICS[*id].label);
    double worst_ns = 0;
    CaseList ranked = cases_ranked(group, &METRICS[tail_metric(group)]);
    FOR_EACH (item, ranked) {
        Series row = {.name = row_name(*item), .strategy = (*item)->strategy};
        for (size_t i = 0; i < ((*item)->failure ? 1 : COUNT_OF(metrics)); ++i) {
            Point point = case_point(*item, metrics[i], (double)i);
            point.y = exactly(point.y.value);
            LIST_PUSH(row.points, point);
        }
        LIST_PUSH(panel.series, row);
        worst_ns = fmax(worst_ns, case_value(*item, tail_metric(group)));
    }
    if (worst_ns * BUDGET_IN_SIGHT > group_budget_ns(group)) {
        LIST_PUSH(panel.levels, (Guide){.at = group_budget_ns(group), .label = "budget"});
    }
    return panel;
}

static Chart tails_chart(const Run *run, GroupList groups) {
    return (Chart){
        .name = "tails",
        .title = "The usual frame and the longest",
        .alt = tell_advised(groups, leading_group(groups), tail_metric(*groups.items)),
        .caption = groups_caption(run, groups, tail_metric(*groups.items)),
        .panels = LIST_MAP(Panels, group, groups, tails_panel(*group, group_name(groups, *group))),
        .columns = 2};
}

static Panel memory_panel(const Run *run, const Group *group, MetricId memory, const char *title) {
    Panel panel = {.title = title,
                   .shape = SHAPE_SCATTER,
                   .x = metric_axis(memory),
                   .y = metric_axis(METRIC_RATIO)};
    FOR_EACH (item, group->cases) {
        Interval ratio = case_interval(item, METRIC_RATIO);
        Point dot = {.x = case_value(item, memory),
                     .y = group->cases.count > MAX_DOTS_WITH_INTERVALS ? exactly(ratio.value)
                                                                       : ratio};
        if (item->reference && !item->failure) {
            LIST_PUSH(panel.levels, (Guide){.at = ratio.value, .label = item->strategy});
        } else if (dot.x > 0 &&
                   (memory == METRIC_HELD_BYTES || !is_allocator(run, item->strategy))) {
            panel_add_point(&panel, item->strategy, dot);
        }
    }
    return panel;
}

static Chart memory_chart(const Run *run, GroupList groups) {
    bool held = case_value(groups.items[0]->cases.items, METRIC_HELD_BYTES) > 0;
    MetricId memory = held ? METRIC_HELD_BYTES : METRIC_PEAK_BYTES;
    Chart chart = {.name = "memory",
                   .title = "Time against memory",
                   .subtitle = "Towards the bottom left is better.",
                   .alt = tell_advised(groups, leading_group(groups), memory),
                   .caption = groups_caption(run, groups, METRIC_RATIO),
                   .columns = 2};
    FOR_EACH (group, groups) {
        Panel panel = memory_panel(run, *group, memory, group_name(groups, *group));
        LIST_PUSH(chart.panels, panel);
        chart.columns = panel.series.count > MAX_DOTS_WITH_INTERVALS ? 1 : chart.columns;
    }
    return chart;
}

Charts game_charts(const Run *run, GroupList groups) {
    Charts charts = {0};
    LIST_PUSH(charts, overview_chart(run, groups));
    Chart ratios = metric_chart(run, groups, METRIC_RATIO, "ratios",
                                "Frame time against not pooling, with intervals");
    ratios.subtitle =
        "The control is not pooling, measured again: a difference that small is noise.";
    ratios.alt = charts.items[0].alt;
    LIST_PUSH(charts, ratios);
    LIST_PUSH(charts, tails_chart(run, groups));
    LIST_PUSH(charts, memory_chart(run, groups));
    MetricId allocated = groups.items[0]->runtime ? METRIC_PLAY_BYTES : METRIC_PLAY_ALLOCATIONS;
    Chart allocations =
        metric_chart(run, groups, allocated, "allocations", "Allocations during play");
    allocations.alt = tell_advised(groups, leading_group(groups), allocated);
    allocations.subtitle = "A pool that is not pre-warmed allocates while it grows.";
    LIST_PUSH(charts, allocations);
    return charts;
}
