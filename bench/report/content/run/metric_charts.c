#include "report/content/run/metric_charts.h"

#include "report/content/run/alt_text.h"
#include "report/content/run/captions.h"
#include "report/content/run/metric_panels.h"
#include "report/content/run/words.h"

enum { MAX_PANELS = 12 };
// With more lines than this, a legend is hard to follow: each panel gets the width for labels.
enum { MAX_LINES_BY_LEGEND = 5 };

Chart metric_chart(const Run *run, GroupList groups, const Metric *metric, const char *name,
                   const char *title) {
    Chart chart = metric_panels(groups, metric);
    chart.title = title;
    if (chart.panels.count > MAX_PANELS) {
        chart.title = text_format("%s (%d of %zu panels)", title, MAX_PANELS, chart.panels.count);
        chart.panels.count = MAX_PANELS;
    }
    FOR_EACH (panel, chart.panels) {
        if (panel->shape == SHAPE_LINES && panel->series.count > MAX_LINES_BY_LEGEND) {
            chart.columns = 1;
        }
    }
    chart.name = name;
    chart.alt = alt_text_of(&chart);
    chart.caption = groups_caption(run, groups, metric_instrument(metric));
    return chart;
}

// "blaster by prewarm: load time and worst frame".
static const char *title_of(GroupList groups, TextList labels) {
    TextList scenarios = scenarios_in(groups);
    TextList keys = swept_keys(groups.items[0]);
    return text_format("%s%s%s: %s",
                       scenarios.count == 1 ? scenarios.items[0]
                                            : counted(scenarios.count, "scenario"),
                       keys.count > 0 ? " by " : "", text_join_and(keys), text_join_and(labels));
}

static Chart side_by_side(Charts charts, GroupList groups) {
    static const char *const quantities[] = {[UNIT_NANOSECONDS] = "time",
                                             [UNIT_BYTES] = "bytes",
                                             [UNIT_COUNT] = "count",
                                             [UNIT_RATIO] = "ratio",
                                             [UNIT_SHARE] = "share"};
    const Chart *first = charts.items;
    Chart all = {.name = first->name, .subtitle = first->subtitle, .columns = first->columns};
    TextList labels = {0};
    TextList findings = {0};
    FOR_EACH (chart, charts) {
        Panel panel = chart->panels.items[0];
        LIST_PUSH(labels, panel.y.label);
        LIST_PUSH(findings, chart->alt);
        panel.title = capitalized(panel.y.label);
        panel.y.label = quantities[panel.y.unit];
        LIST_PUSH(all.panels, panel);
    }
    all.title = title_of(groups, labels);
    all.alt = text_join(findings, " ");
    return all;
}

Charts metric_charts(const Run *run, GroupList groups, TextList metrics, const char *name,
                     const char *setting) {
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
                                   title_of(groups, TEXTS(metric->label)));
        chart.subtitle = setting;
        single_panels = single_panels && chart.panels.count == 1;
        instrument =
            metric_instrument(metric) < instrument ? metric_instrument(metric) : instrument;
        LIST_PUSH(charts, chart);
    }
    if (single_panels && charts.count > 1) {
        charts.items[0] = side_by_side(charts, groups);
        charts.items[0].caption = groups_caption(run, groups, instrument);
        charts.count = 1;
    }
    return charts;
}
