#include "report/run/metric_charts.h"

#include <math.h>
#include <string.h>

#include "report/run/captions.h"
#include "report/run/metric_panels.h"
#include "report/run/words.h"

enum { MOST_PANELS = 12, MOST_TOLD_PANELS = 4, MOST_TOLD_LINES = 3, MOST_NAMED = 2 };
// With more lines than this, a legend is hard to follow: each panel gets the width for labels.
enum { MOST_LINES_BY_LEGEND = 5 };

static double last_value(const Series *series) {
    return series->points.count > 0 ? LIST_LAST(series->points)->y.value : NAN;
}

typedef LIST_OF(const Series *) SeriesList;

// By their last value, the lowest first; without those that have none, and the control.
static SeriesList series_ranked(const Panel *panel) {
    SeriesList ranked = {0};
    Samples keys = {0};
    FOR_EACH (series, panel->series) {
        if (!isnan(last_value(series)) && !text_equal(series->strategy, "control")) {
            LIST_INSERT_SORTED(ranked, keys, series, last_value(series));
        }
    }
    return ranked;
}

static const char *tell_level(const Panel *panel, SeriesList ranked, const Series *like) {
    const char *value = axis_show(&panel->y, last_value(like));
    TextList names = {0};
    FOR_EACH (series, ranked) {
        if (text_equal(axis_show(&panel->y, last_value(*series)), value)) {
            LIST_PUSH(names, (*series)->name);
        }
    }
    return text_format("%s (%s)", value, join_some(names, MOST_NAMED));
}

static const char *tell_rows(const Panel *panel, SeriesList ranked) {
    const char *lowest = tell_level(panel, ranked, ranked.items[0]);
    const char *highest = tell_level(panel, ranked, *LIST_LAST(ranked));
    return text_equal(lowest, highest) ? text_format("is %s", lowest)
                                       : text_format("runs from %s to %s", lowest, highest);
}

static const char *tell_lines(const Panel *panel, SeriesList ranked) {
    TextList courses = {0};
    FOR_EACH (each, ranked) {
        const Series *series = *each;
        if (ranked.count <= MOST_TOLD_LINES || each == ranked.items || each == LIST_LAST(ranked)) {
            const char *from = axis_show(&panel->y, series->points.items[0].y.value);
            const char *to = axis_show(&panel->y, last_value(series));
            LIST_PUSH(courses, text_equal(from, to)
                                   ? text_format("%s at both ends with %s", to, series->name)
                                   : text_format("%s and %s with %s", from, to, series->name));
        }
    }
    Points points = ranked.items[0]->points;
    return text_format("at %.*s %s and %s is %s", (int)strcspn(panel->x.label, ","), panel->x.label,
                       axis_show(&panel->x, points.items[0].x),
                       axis_show(&panel->x, LIST_LAST(points)->x), text_join(courses, "; "));
}

static const char *finding_of_panels(const Chart *chart) {
    TextList sentences = {0};
    FOR_EACH (panel, chart->panels) {
        SeriesList ranked = series_ranked(panel);
        bool is_end = panel == chart->panels.items || panel == LIST_LAST(chart->panels);
        if (ranked.count == 0 || (chart->panels.count > MOST_TOLD_PANELS && !is_end)) {
            continue;
        }
        const char *course = (panel->shape == SHAPE_LINES ? tell_lines : tell_rows)(panel, ranked);
        LIST_PUSH(sentences,
                  panel->title ? text_format("For %s, %s %s.", panel->title, panel->y.label, course)
                               : text_format("%s %s.", capitalized(panel->y.label), course));
    }
    return sentences.count > 0 ? text_join(sentences, " ") : "No strategy has a figure here.";
}

Chart metric_chart(const Run *run, GroupList groups, const Metric *metric, const char *name,
                   const char *title) {
    Chart chart = metric_panels(groups, metric);
    if (chart.panels.count > MOST_PANELS) {
        chart.subtitle = text_format("The first %d of %zu panels; the table has every value.",
                                     MOST_PANELS, chart.panels.count);
        chart.panels.count = MOST_PANELS;
    }
    FOR_EACH (panel, chart.panels) {
        if (panel->shape == SHAPE_LINES && panel->series.count > MOST_LINES_BY_LEGEND) {
            chart.columns = 1;
        }
    }
    chart.name = name;
    chart.title = title;
    chart.alt = finding_of_panels(&chart);
    chart.caption = groups_caption(run, groups, metric_instrument(metric));
    return chart;
}

static Chart side_by_side(Charts charts, const char *title) {
    Chart all = charts.items[0];
    all.title = title;
    all.shared_scale = false;
    all.subtitle = all.panels.items[0].title;
    all.panels.items = NULL;
    all.panels.count = 0;
    TextList findings = {0};
    FOR_EACH (chart, charts) {
        Panel panel = chart->panels.items[0];
        panel.title = capitalized(panel.y.label);
        LIST_PUSH(all.panels, panel);
        LIST_PUSH(findings, chart->alt);
    }
    all.alt = text_join(findings, " ");
    return all;
}

Charts metric_charts(const Run *run, GroupList groups, TextList metrics, const char *name,
                     const char *title) {
    Charts charts = {0};
    bool single_panels = true;
    Instrument instrument = BY_COUNTING;
    FOR_EACH (each, metrics) {
        const Metric *metric = metric_find(*each);
        if (!metric || groups.count == 0) {
            continue;
        }
        Chart chart = metric_chart(run, groups, metric,
                                   charts.count == 0 ? name : text_format("%s-%s", name, *each),
                                   text_format("%s: %s", title, metric->label));
        single_panels = single_panels && chart.panels.count == 1;
        instrument =
            metric_instrument(metric) < instrument ? metric_instrument(metric) : instrument;
        LIST_PUSH(charts, chart);
    }
    if (single_panels && charts.count > 1) {
        charts.items[0] = side_by_side(charts, title);
        charts.items[0].caption = groups_caption(run, groups, instrument);
        charts.count = 1;
    }
    return charts;
}
