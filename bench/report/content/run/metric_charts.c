#include "analysis/advice.h"
#include "model/rule.h"
#include "report/content/run/captions.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

enum { MAX_PANELS = 12 };
// With more lines than this, a legend is hard to follow: each panel gets the width for labels.
enum { MAX_LINES_BY_LEGEND = 5 };

Axis metric_axis(MetricId metric) {
    return (Axis){.label = METRICS[metric].label,
                  .unit = METRICS[metric].unit,
                  .better = METRICS[metric].higher_is_better ? BETTER_HIGHER : BETTER_LOWER};
}

Point case_point(const Case *item, MetricId metric, double x) {
    return (Point){
        .x = x, .y = case_interval(item, metric), .note = item->failure ? "failed" : NULL};
}

// Against itself the baseline is only a guide, unless nothing else was measured.
static bool is_drawn(MetricId metric, const Group *group, const Case *item) {
    bool relative = METRICS[metric].unit == UNIT_RATIO || METRICS[metric].unit == UNIT_SHARE;
    return !relative || !is_baseline(item->strategy) || group->cases.count == 1;
}

static Panel empty_panel(MetricId metric, const char *title, Shape shape) {
    Panel panel = {.title = title, .shape = shape, .y = metric_axis(metric)};
    if (shape == SHAPE_ROWS && METRICS[metric].combine == COMBINE_EXACT) {
        panel.shape = SHAPE_BARS;
        panel.y.scale = SCALE_LINEAR;
    }
    if (metric == METRIC_RATIO) {
        // Lines gather at 1×, and would cross a label there.
        LIST_PUSH(panel.levels, (Guide){.at = 1, .label = shape == SHAPE_LINES ? NULL : BASELINE});
    } else if (metric == METRIC_BUDGET_SAVED) {
        LIST_PUSH(panel.levels, (Guide){.at = WORTHWHILE_BUDGET_SHARE, .label = "worth pooling"});
    }
    return panel;
}

static void add_row(Panel *panel, const char *name, const Case *item, MetricId metric) {
    Point point = case_point(item, metric, 0);
    panel_add_row(panel, name, item->strategy, point.y, point.note);
}

static bool leaves_zero(const Series *series) {
    return LIST_FIND(point, series->points, fabs(point->y.value) > 0) != NULL;
}

// A panel of zeros and gaps says nothing.
static void add_panel(Chart *chart, Panel panel) {
    if (LIST_FIND(series, panel.series, leaves_zero(series))) {
        LIST_PUSH(chart->panels, panel);
    }
    if (panel.shape == SHAPE_LINES && panel.series.count > MAX_LINES_BY_LEGEND) {
        chart->columns = 1;
    }
}

static Panel ranking_panel(const Group *group, MetricId metric, const char *title) {
    Panel panel = empty_panel(metric, title, SHAPE_ROWS);
    CaseList ranked = cases_ranked(group, &METRICS[metric]);
    FOR_EACH (each, ranked) {
        const Case *item = *each;
        if (!item->reference && is_drawn(metric, group, item)) {
            add_row(&panel, item->strategy, item, metric);
        } else if (item->reference && case_value(item, metric) > 0 &&
                   METRICS[metric].unit != UNIT_COUNT) {
            LIST_PUSH(panel.levels,
                      (Guide){.at = case_value(item, metric), .label = item->strategy});
        }
    }
    if (metric == METRIC_RATIO && group->control.value > 0) {
        panel_add_row(&panel, "control", "control", group->control, NULL);
    }
    return panel;
}

// Whichever of points and strategies there are more of become the rows, and the others the panels.
static void add_row_panels(Chart *chart, GroupList groups, MetricId metric, const char *game) {
    TextList strategies = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (is_drawn(metric, *group, item)) {
                text_list_add_once(&strategies, item->strategy);
            }
        }
    }
    if (groups.count < strategies.count) {
        FOR_EACH (group, groups) {
            add_panel(chart,
                      ranking_panel(*group, metric, phrase_of(TEXTS(game, point_phrase(*group)))));
        }
        return;
    }
    FOR_EACH (name, strategies) {
        Panel panel = empty_panel(metric, phrase_of(TEXTS(game, *name)), SHAPE_ROWS);
        FOR_EACH (group, groups) {
            if (group_case(*group, *name)) {
                add_row(&panel, group_name(groups, *group), group_case(*group, *name), metric);
            }
        }
        add_panel(chart, panel);
    }
}

static const char *other_swept(const Group *group, const char *key) {
    Params others = params_without(group->context.swept, key);
    return others.count > 0 ? params_phrase(others) : NULL;
}

static Panel lines_panel(GroupList groups, MetricId metric, const char *game, const char *key) {
    GroupList sorted = LIST_SORTED(group, groups, sweep_value(*group, key));
    Samples values = LIST_MAP(Samples, group, sorted, sweep_value(*group, key));
    const char *title = phrase_of(TEXTS(game, other_swept(*groups.items, key)));
    Panel panel = empty_panel(metric, title, SHAPE_LINES);
    panel.x = sweep_axis(key, values);
    for (size_t i = 0; i < sorted.count; ++i) {
        double x = panel.x.categories.count > 0 ? (double)i : values.items[i];
        FOR_EACH (item, sorted.items[i]->cases) {
            if (is_drawn(metric, sorted.items[i], item) &&
                (item->failure || !isnan(case_value(item, metric)))) {
                panel_add_point(&panel, item->strategy, case_point(item, metric, x));
            }
        }
    }
    return panel;
}

static void add_point_panels(Chart *chart, GroupList groups, MetricId metric, const char *game) {
    const char *key = sweep_key(groups);
    if (!key) {
        add_row_panels(chart, groups, metric, game);
        return;
    }
    TextList others = LIST_MAP(TextList, group, groups, other_swept(*group, key));
    GroupLists lines = groups_split(groups, others);
    FOR_EACH (line, lines) {
        add_panel(chart, lines_panel(*line, metric, game, key));
    }
}

// A study that plays one game unswept in several runtimes does so to compare them.
static bool compares_runtimes(GroupList groups) {
    return !LIST_FIND(group, groups,
                      !(*group)->context.study || (*group)->context.point ||
                          !text_equal(group_game(*group), group_game(*groups.items)));
}

Chart metric_chart(const Run *run, GroupList groups, MetricId metric, const char *name,
                   const char *title) {
    GroupLists games = groups_by_scenario(groups);
    Chart chart = {.name = name,
                   .title = title,
                   .caption = groups_caption(run, groups, metric),
                   .columns = 2,
                   .shared_scale = games.count == 1 || compares_runtimes(groups)};
    FOR_EACH (game, games) {
        if (game->items[0]->context.point) {
            add_point_panels(&chart, *game, metric,
                             games.count > 1 ? game_name(groups, *game->items) : NULL);
            continue;
        }
        FOR_EACH (group, *game) {
            add_panel(&chart, ranking_panel(*group, metric, group_name(groups, *group)));
        }
    }
    if (chart.panels.count > MAX_PANELS) {
        chart.title = text_format("%s (%d of %zu panels)", title, MAX_PANELS, chart.panels.count);
        chart.panels.count = MAX_PANELS;
    }
    return chart;
}

Charts metric_charts(const Run *run, GroupList groups, TextList metrics, const char *name,
                     const char *title) {
    Charts apart = {0};
    Chart together = {.name = name, .title = title, .columns = 2};
    bool single_panels = true;
    FOR_EACH (each, metrics) {
        const Metric *metric = study_metric(*each);
        if (!metric) {
            continue;
        }
        Chart chart =
            metric_chart(run, groups, metric->id,
                         apart.count == 0 ? name : text_format("%s-%s", name, *each), title);
        chart.subtitle = metrics.count > 1 ? text_format("%s.", capitalized(metric->label)) : NULL;
        LIST_PUSH(apart, chart);
        single_panels = single_panels && chart.panels.count <= 1;
        if (chart.panels.count == 1) {
            LIST_PUSH(together.panels, chart.panels.items[0]);
            LIST_LAST(together.panels)->title = capitalized(metric->label);
            together.columns = chart.columns;
        }
    }
    if (single_panels && apart.count > 1) {
        together.caption = groups_caption(run, groups, METRIC_RATIO);
        apart.items[0] = together;
        apart.count = 1;
    }
    return apart;
}
