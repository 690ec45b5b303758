#include "analysis/advice.h"
#include "analysis/statistics.h"
#include "formats/run/run_files.h"
#include "report/content/run/captions.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

enum { MAX_STRATEGIES = 12, MAX_HEADLINE_PANELS = 6 };
// A spike is this many times the median frame, and a burst changes the objects by this share.
static const double MIN_SPIKE = 3, MIN_BURST_SHARE = 0.1;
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

// The advice goes by the frames' medians, which hide a collector's pauses: those move from round to
// round. So where pauses are the point, one round is drawn.
static bool shows_pauses(const Group *group) {
    return group->advice.measured.pause_ns.value > 0 && group->advice.decision.gain != GAIN_WORST;
}

static bool hides_its_pause(const Group *group) {
    return group->advice.decision.gain == GAIN_PAUSE && pause_is_extrapolated(group);
}

static MetricId peak_metric(const Group *group) {
    return shows_pauses(group) ? METRIC_RAW_MAX : METRIC_WORST_FRAME;
}

static double gauge_value(const Group *group, const Frame *frame, Gauge gauge) {
    const double values[] = {
        [GAUGE_TIME] =
            shows_pauses(group) && !isnan(frame->raw_ns) ? frame->raw_ns : frame->time_ns,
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

// Gives the longest frame its time, and the burst that came with it.
static void label_spike(Points times, FrameSeries frames) {
    Point *peak = times.items;
    FOR_EACH (point, times) {
        peak = point->y.value > peak->y.value ? point : peak;
    }
    if (!(peak->y.value > MIN_SPIKE * median(LIST_MAP(Samples, point, times, point->y.value)))) {
        return;
    }
    double before = peak > times.items ? frames.items[peak - times.items - 1].live : 0;
    double change = frames.items[peak - times.items].live - before;
    peak->note = show_time(peak->y.value);
    if (fabs(change) > fmax(1, MIN_BURST_SHARE * before)) {
        peak->note = text_format("%s, as %s objects %s", peak->note, show_count(fabs(change)),
                                 change > 0 ? "spawn" : "go");
    }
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
        if (gauge == GAUGE_TIME) {
            label_spike(points, frames);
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

static bool spreads_widely(const Panel *panel) {
    Samples peaks = LIST_MAP(Samples, series, panel->series, peak_of(series));
    return quantile(peaks, 1) > WIDEST_LINEAR_SPREAD * quantile(peaks, 0);
}

// The pause that the advice rests on, which may come too seldom to fall in the play.
static void add_pause(Panel *panel, const Group *group) {
    if (group->advice.decision.gain == GAIN_PAUSE) {
        const char *label = pause_is_extrapolated(group) ? "a pause, extrapolated" : "a pause";
        panel->levels = LIST_COPY(panel->levels);
        LIST_PUSH(panel->levels,
                  (Guide){.at = group->advice.measured.pause_ns.value, .label = label});
    }
}

static void add_budget(Panel *panel, const Group *group) {
    if (LIST_FIND(series, panel->series, peak_of(series) > group_budget_ns(group) / 2)) {
        LIST_PUSH(panel->levels, (Guide){.at = group_budget_ns(group), .label = "budget"});
    }
}

// A small panel for each line, with the baseline's behind it.
static Chart small_multiples(Panel all, const char *name, const char *title, const char *alt) {
    Chart chart = {.name = name,
                   .title = title,
                   .alt = alt,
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

static Chart holdings_chart(const Group *group, Panel objects, Panel bytes, const char *alt) {
    Chart chart = {.name = "objects", .title = "objects and memory over time", .alt = alt};
    if (objects.series.count > 0) {
        objects.title = group->runtime ? "Objects, by the engine's own count"
                                       : "Objects alive or idle, where a pool keeps them built";
        LIST_PUSH(chart.panels, objects);
    }
    if (bytes.series.count > 0) {
        bytes.title = "Memory";
        bytes.y.scale = spreads_widely(&bytes) ? SCALE_AUTO : SCALE_LINEAR;
        LIST_PUSH(chart.panels, bytes);
    }
    return chart;
}

// The figures behind the saving that decided.
static const char *tell_gain(GroupList groups, const Group *group) {
    const Advice *advice = &group->advice;
    if (advice->decision.gain == GAIN_PAUSE) {
        return text_format("In %s, %s removes a collector's pause of %s%s.",
                           group_name(groups, group), advice->best,
                           show_time(advice->measured.pause_ns.value),
                           pause_is_extrapolated(group) ? ", which was extrapolated" : "");
    }
    Group pass = advice_pass(group);
    return tell_advised(
        groups, &pass, advice->decision.gain == GAIN_MEAN ? METRIC_MEAN_FRAME : METRIC_WORST_FRAME);
}

Charts frame_charts(const Run *run, GroupList groups, const Group *group) {
    CaseList pools =
        LIST_FILTER(item, cases_by_time(group), !(*item)->failure && !(*item)->reference);
    TextList all = LIST_MAP(TextList, item, pools, (*item)->strategy);
    // The baseline, the advised pool, and then the others by time.
    all =
        LIST_SORTED(name, all, is_baseline(*name) ? 0 : 2 - text_equal(*name, group->advice.best));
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
    bool flattened = hides_its_pause(group) || (spreads_widely(time) && !group->runtime);
    time->y.scale = flattened ? SCALE_LOG : SCALE_LINEAR;
    add_budget(time, group);
    const char *alt = group->advice.decision.gain == GAIN_PAUSE
                          ? tell_gain(groups, group)
                          : tell_advised(groups, group, peak_metric(group));
    LIST_PUSH(charts, small_multiples(*time, "frames", "time of each frame", alt));
    if (is_baseline(time->series.items->strategy)) {
        add_pause(charts.items->panels.items, group);
    }
    if (panels[GAUGE_ALLOCATIONS].series.count > 0 && !group->runtime) {
        LIST_PUSH(charts, small_multiples(panels[GAUGE_ALLOCATIONS], "allocations",
                                          "allocations in each frame",
                                          tell_advised(groups, group, METRIC_PLAY_ALLOCATIONS)));
    }
    LIST_PUSH(charts, holdings_chart(group, panels[GAUGE_OBJECTS], panels[GAUGE_BYTES],
                                     tell_advised(groups, group, METRIC_PEAK_BYTES)));
    FOR_EACH (chart, charts) {
        chart->alt_only = chart != charts.items;
        chart->name = text_format("%s-%s", chart->name, group_key(groups, group));
        chart->title = text_format("%s: %s", group_name(groups, group), chart->title);
        chart->caption = groups_caption(
            run, only_group(group), chart == charts.items ? peak_metric(group) : METRIC_PEAK_BYTES);
        if (shown.count < all.count) {
            chart->subtitle = text_format("%zu of %zu strategies: the fastest and the slowest.",
                                          shown.count, all.count);
        }
    }
    return charts;
}

// No series unless both lines are there.
static Panel advised_panel(const Run *run, GroupList groups, const Group *group) {
    Group pass = advice_pass(group);
    Panel panels[GAUGE_COUNT] = {0};
    read_lines(run, group, group_case(&pass, BASELINE), panels);
    read_lines(run, group, group_case(&pass, group->advice.best), panels);
    Panel time = panels[GAUGE_TIME];
    time.title = group_name(groups, group);
    add_budget(&time, group);
    add_pause(&time, group);
    time.y.scale = hides_its_pause(group) ? SCALE_LOG : SCALE_LINEAR;
    return time.series.count == 2 ? time : (Panel){0};
}

Chart headline_chart(const Run *run, GroupList groups) {
    Chart chart = {.name = "frames", .title = "Each frame, without a pool and with the best one"};
    GroupList leading =
        LIST_MAP(GroupList, runtime, groups_by_runtime(groups), leading_group(*runtime));
    GroupList paying = LIST_FILTER(group, leading, is_advised(&(*group)->advice.decision));
    GroupList shown = {0};
    leading = paying.count > 0 ? paying : leading;
    FOR_EACH (group, leading) {
        Panel panel = advised_panel(run, groups, *group);
        if (panel.series.count > 0 && shown.count < MAX_HEADLINE_PANELS) {
            LIST_PUSH(chart.panels, panel);
            LIST_PUSH(shown, *group);
        }
    }
    if (shown.count == 0) {
        return chart;
    }
    chart.columns = shown.count > 4 ? 3 : 2;
    chart.alt = tell_gain(groups, leading_group(shown));
    chart.subtitle = paragraph_of(
        TEXTS(shown.count < groups.count ? "In the games where a pool matters most." : NULL,
              LIST_FIND(group, shown, advice_is_modelled(*group))
                  ? "As measured on this machine, without stated costs or a slowdown."
                  : NULL));
    const Group **paused = LIST_FIND(group, shown, shows_pauses(*group));
    chart.caption = groups_caption(run, shown, paused ? METRIC_RAW_MAX : METRIC_WORST_FRAME);
    return chart;
}
