#include <assert.h>

#include "analysis/advice.h"
#include "analysis/statistics.h"
#include "formats/run/run_files.h"
#include "report/content/run/captions.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

enum { MAX_STRATEGIES = 12 };
static const double WIDEST_LINEAR_SPREAD = 8;

typedef enum { GAUGE_TIME, GAUGE_ALLOCATIONS, GAUGE_OBJECTS, GAUGE_BYTES, GAUGE_COUNT } Gauge;

static const Axis FRAME_AXIS = {.label = "frame", .unit = UNIT_COUNT, .scale = SCALE_LINEAR};
static const struct {
    const char *label;
    Unit unit;
} GAUGES[] = {[GAUGE_TIME] = {.label = "frame time", .unit = UNIT_NANOSECONDS},
              [GAUGE_ALLOCATIONS] = {.label = "allocations", .unit = UNIT_COUNT},
              [GAUGE_OBJECTS] = {.label = "objects", .unit = UNIT_COUNT},
              [GAUGE_BYTES] = {.label = "memory requested", .unit = UNIT_BYTES}};

static double gauge_value(const Group *group, const Frame *frame, Gauge gauge) {
    const double values[] = {
        [GAUGE_TIME] = group->runtime && !isnan(frame->raw_ns) ? frame->raw_ns : frame->time_ns,
        [GAUGE_ALLOCATIONS] = frame->allocations,
        [GAUGE_OBJECTS] = group->runtime ? frame->objects : frame->live + frame->idle,
        [GAUGE_BYTES] = frame->held_bytes};
    return values[gauge];
}

static double peak_of(const Series *series) {
    double peak = NAN;
    FOR_EACH (point, series->points) {
        peak = fmax(peak, point->y.value);
    }
    return peak;
}

// Strategies whose lines are the same share one.
static void add_line(Panel *panel, const char *strategy, Points points) {
    FOR_EACH (other, panel->series) {
        bool alike = other->points.count == points.count;
        for (size_t i = 0; alike && i < points.count; ++i) {
            alike = other->points.items[i].y.value == points.items[i].y.value;
        }
        if (alike) {
            other->name = text_format("%s, %s", other->name, strategy);
            LIST_PUSH(other->also, strategy);
            return;
        }
    }
    LIST_PUSH(panel->series, (Series){.name = strategy, .strategy = strategy, .points = points});
}

// Adds the case's line to the panel of each gauge for which it has values.
static void read_lines(const Run *run, const Group *group, const Case *item,
                       Panel panels[GAUGE_COUNT]) {
    FrameSeries frames = {0};
    Error error = {0};
    if (item && !item->failure && item->frames_file && !frames_read(run, item, &frames, &error)) {
        die(STATUS_BAD_INPUT, "%s", error.message);
    }
    for (Gauge gauge = 0; gauge < GAUGE_COUNT && frames.count > 0; ++gauge) {
        Points points = {.items = NEW(Point, frames.count), .count = frames.count};
        for (size_t i = 0; i < frames.count; ++i) {
            double value = gauge_value(group, &frames.items[i], gauge);
            points.items[i] = (Point){.x = (double)i, .y = exactly(value)};
        }
        // Garbage is in memory too, but nothing counts its objects.
        if (points_have_values(points) &&
            !(gauge == GAUGE_OBJECTS && text_equal(item->strategy, "gc"))) {
            add_line(&panels[gauge], item->strategy, points);
        }
        panels[gauge].shape = SHAPE_LINES;
        panels[gauge].x = FRAME_AXIS;
        panels[gauge].y = (Axis){.label = GAUGES[gauge].label,
                                 .unit = GAUGES[gauge].unit,
                                 .better = BETTER_LOWER,
                                 .scale = SCALE_LINEAR};
    }
    memory_free(frames.items);
}

static const char *tell_peak(const Panel *panel, const Series *series) {
    TextList names = LIST_CONCAT(TEXTS(series->strategy), series->also);
    return text_format("%s %s", axis_show(&panel->y, peak_of(series)),
                       is_baseline(series->name) ? "without a pool"
                                                 : text_format("with %s", join_some(names)));
}

// Of the first two lines: the baseline's, and that of the fastest pool that differs from it.
static const char *tell_peaks(const Panel *panel) {
    assert(panel->series.items);
    const char *first = tell_peak(panel, panel->series.items);
    return panel->series.count == 1
               ? first
               : text_format("%s, and at %s", first, tell_peak(panel, &panel->series.items[1]));
}

static bool spreads_widely(const Panel *panel) {
    Samples peaks = LIST_MAP(Samples, series, panel->series, peak_of(series));
    return quantile(peaks, 1) > WIDEST_LINEAR_SPREAD * quantile(peaks, 0);
}

static void add_budget(Panel *panel, const Group *group) {
    if (LIST_FIND(series, panel->series, peak_of(series) > group_budget_ns(group) / 2)) {
        LIST_PUSH(panel->levels, (Guide){.at = group_budget_ns(group), .label = "budget"});
    }
}

// A small panel for each line, with the baseline's behind it.
static Chart small_multiples(Panel all, const char *name, const char *title, const char *subject) {
    Chart chart = {.name = name,
                   .title = title,
                   .alt = text_format("%s at %s.", subject, tell_peaks(&all)),
                   .columns = all.series.count == 4 ? 2 : 3,
                   .shared_scale = true};
    const Series *first = all.series.items;
    FOR_EACH (series, all.series) {
        Panel panel = {.title = series->name, .shape = all.shape, .x = all.x, .y = all.y};
        panel.levels = all.levels;
        if (series != first && is_baseline(first->strategy)) {
            LIST_PUSH(panel.series, (Series){.name = BASELINE,
                                             .strategy = BASELINE,
                                             .backdrop = true,
                                             .points = first->points});
        }
        LIST_PUSH(panel.series, *series);
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

static Chart holdings_chart(const Group *group, Panel objects, Panel bytes) {
    Chart chart = {.name = "objects", .title = "objects and memory over time"};
    TextList findings = {0};
    if (objects.series.count > 0) {
        objects.title = group->runtime ? "Objects, by the engine's own count"
                                       : "Objects alive or idle, where a pool keeps them built";
        LIST_PUSH(chart.panels, objects);
        say(&findings, "The number of objects peaks at %s.", tell_peaks(&objects));
    }
    if (bytes.series.count > 0) {
        bytes.title = "Memory";
        bytes.y.scale = spreads_widely(&bytes) ? SCALE_AUTO : SCALE_LINEAR;
        LIST_PUSH(chart.panels, bytes);
        say(&findings, "Memory peaks at %s.", tell_peaks(&bytes));
    }
    chart.alt = paragraph_of(findings);
    return chart;
}

Charts frame_charts(const Run *run, GroupList groups, const Group *group) {
    CaseList pools =
        LIST_FILTER(item, cases_by_time(group), !(*item)->failure && !(*item)->reference);
    TextList all = LIST_MAP(TextList, item, pools, (*item)->strategy);
    all = LIST_SORTED(name, all, !is_baseline(*name)); // the baseline first, then by time
    TextList shown = strategies_featured(run, all, MAX_STRATEGIES);
    Panel panels[GAUGE_COUNT] = {0};
    FOR_EACH (strategy, shown) {
        read_lines(run, group, group_case(group, *strategy), panels);
    }
    Charts charts = {0};
    Panel *time = &panels[GAUGE_TIME];
    if (time->series.count == 0) {
        return charts;
    }
    // Spikes show best on a linear scale, unless one pool's flatten all the others'. A collector's
    // pause is meant to.
    time->y.scale = spreads_widely(time) && !group->runtime ? SCALE_LOG : SCALE_LINEAR;
    add_budget(time, group);
    LIST_PUSH(charts, small_multiples(*time, "frames", "time of each frame", "Frame time peaks"));
    if (panels[GAUGE_ALLOCATIONS].series.count > 0 && !group->runtime) {
        LIST_PUSH(charts,
                  small_multiples(panels[GAUGE_ALLOCATIONS], "allocations",
                                  "allocations in each frame", "Allocations in a frame peak"));
    }
    LIST_PUSH(charts, holdings_chart(group, panels[GAUGE_OBJECTS], panels[GAUGE_BYTES]));
    FOR_EACH (chart, charts) {
        chart->alt_only = chart != charts.items;
        chart->name = text_format("%s-%s", chart->name, group_key(groups, group));
        chart->title = text_format("%s: %s", group_name(groups, group), chart->title);
        chart->caption = groups_caption(
            run, only_group(group), chart == charts.items ? tail_metric(group) : METRIC_PEAK_BYTES);
        if (shown.count < all.count) {
            chart->subtitle = text_format("%zu of %zu strategies: the fastest and the slowest.",
                                          shown.count, all.count);
        }
    }
    return charts;
}

// How much shorter the best pool makes the longest frame, with a bonus if it is advised.
static double stake_of(const Group *group) {
    Group played = advice_pass(group);
    const Case *pool = group_case(&played, group->advice.best);
    if (!pool) {
        return -INFINITY;
    }
    return case_value(played.cases.items, tail_metric(group)) -
           case_value(pool, tail_metric(group)) +
           is_advised(&group->advice.decision) * group_budget_ns(group);
}

Chart headline_chart(const Run *run, GroupList groups) {
    Chart chart = {.name = "frames", .title = "Each frame, with and without a pool", .columns = 2};
    GroupList shown = {0};
    double highest_stake = -INFINITY;
    GroupLists runtimes = groups_by_runtime(groups);
    FOR_EACH (runtime, runtimes) {
        const Group *group = LIST_SORTED(game, *runtime, -stake_of(*game)).items[0];
        Group played = advice_pass(group);
        Panel panels[GAUGE_COUNT] = {0};
        read_lines(run, group, group_case(&played, BASELINE), panels);
        read_lines(run, group, group_case(&played, group->advice.best), panels);
        Panel time = panels[GAUGE_TIME];
        if (time.series.count == 2) {
            time.title = group_name(groups, group);
            add_budget(&time, group);
            LIST_PUSH(chart.panels, time);
            LIST_PUSH(shown, group);
            if (!(stake_of(group) < highest_stake)) {
                highest_stake = stake_of(group);
                chart.alt =
                    text_format("In %s, frame time peaks at %s.", time.title, tell_peaks(&time));
            }
        }
        if (advice_is_modelled(group)) {
            chart.subtitle = "As measured on this machine, without stated costs or a slowdown.";
        } else if (runtime->count > 1) {
            chart.subtitle = "In the game where a pool shortens the longest frame most.";
        }
    }
    bool raw = shown.count > 0 && (*LIST_LAST(shown))->runtime;
    chart.caption = groups_caption(run, shown, raw ? METRIC_RAW_MAX : METRIC_WORST_FRAME);
    return chart;
}
