#include "report/content/run/metric_panels.h"

#include <math.h>

#include "analysis/advice.h"
#include "base/names.h"
#include "report/content/run/sweep_axis.h"

Axis metric_axis(const Metric *metric) {
    return (Axis){.label = metric->label,
                  .unit = metric->unit,
                  .better = metric->higher_is_better ? BETTER_HIGHER : BETTER_LOWER};
}

static bool is_ratio(const Metric *metric) {
    return metric->unit == UNIT_RATIO;
}

// Against itself the baseline is only a guide, unless nothing else was measured.
static bool is_drawn(const Metric *metric, const Group *group, const Case *item) {
    bool relative = is_ratio(metric) || metric->unit == UNIT_SHARE;
    return !relative || !is_baseline(item->strategy) || group->cases.count == 1;
}

static Panel empty_panel(const Metric *metric, const char *title, Shape shape) {
    bool exact = unit_is_exact(metric->unit);
    Panel panel = {.title = title,
                   .shape = shape == SHAPE_ROWS && exact ? SHAPE_BARS : shape,
                   .y = metric_axis(metric)};
    if (is_ratio(metric)) {
        LIST_PUSH(panel.levels, (Guide){1, BASELINE});
    } else if (metric->unit == UNIT_SHARE) {
        LIST_PUSH(panel.levels, (Guide){WORTHWHILE_BUDGET_SHARE, "worth pooling"});
    }
    panel.y.scale = panel.shape == SHAPE_BARS ? SCALE_LINEAR : SCALE_AUTO;
    return panel;
}

static Point point_of(const Metric *metric, const Case *item, double x) {
    return (Point){x, case_interval(item, metric->id), item->failure ? "failed" : NULL, 0};
}

static void add_row(Panel *panel, const char *name, const char *strategy, Point point) {
    panel_add_row(panel, name, strategy, point.y, point.note);
}

static Panel ranking_panel(const Group *group, const Metric *metric, const char *title) {
    Panel panel = empty_panel(metric, title, SHAPE_ROWS);
    CaseList ranked = cases_ranked(group, metric);
    FOR_EACH (each, ranked) {
        const Case *item = *each;
        Point point = point_of(metric, item, 0);
        if (item->reference && !item->failure && metric->unit != UNIT_COUNT) {
            LIST_PUSH(panel.levels, (Guide){point.y.value, item->strategy});
        } else if (!item->reference && is_drawn(metric, group, item)) {
            add_row(&panel, item->strategy, item->strategy, point);
        }
    }
    if (is_ratio(metric) && group->control.value > 0) {
        panel_add_row(&panel, "control", "control", group->control, NULL);
    }
    return panel;
}

static const char *joined(const char *first, const char *second) {
    return first && second ? text_format("%s: %s", first, second) : first ? first : second;
}

static TextList drawn_strategies(GroupList groups, const Metric *metric) {
    TextList names = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (is_drawn(metric, *group, item)) {
                text_list_add_once(&names, item->strategy);
            }
        }
    }
    return names;
}

// Whichever of points and strategies there are more of become the rows, and the others the panels.
static void add_row_panels(Chart *chart, GroupList groups, const Metric *metric,
                           const char *facet) {
    TextList strategies = drawn_strategies(groups, metric);
    if (groups.count == 1 || groups.count < strategies.count) {
        FOR_EACH (group, groups) {
            const char *point = groups.count > 1 ? group_name(groups, *group) : NULL;
            LIST_PUSH(chart->panels, ranking_panel(*group, metric, joined(facet, point)));
        }
        return;
    }
    FOR_EACH (name, strategies) {
        Panel panel = empty_panel(metric, joined(facet, *name), SHAPE_ROWS);
        FOR_EACH (group, groups) {
            const Case *item = group_case(*group, *name);
            if (item) {
                add_row(&panel, group_name(groups, *group), *name, point_of(metric, item, 0));
            }
        }
        LIST_PUSH(chart->panels, panel);
    }
}

static Panel lines_panel(GroupList groups, const Metric *metric, const char *title,
                         const char *key) {
    GroupList sorted = {0};
    Samples keys = {0};
    FOR_EACH (group, groups) {
        LIST_INSERT_SORTED(sorted, keys, *group, sweep_value(*group, key));
    }
    Panel panel = empty_panel(metric, title, SHAPE_LINES);
    panel.x = sweep_axis(key, keys);
    for (size_t i = 0; i < sorted.count; ++i) {
        const Group *group = sorted.items[i];
        double x = panel.x.categories.count > 0 ? (double)i : keys.items[i];
        FOR_EACH (item, group->cases) {
            if (is_drawn(metric, group, item)) {
                Series *series = panel_series(&panel, item->strategy);
                series->strategy = item->strategy;
                LIST_PUSH(series->points, point_of(metric, item, x));
            }
        }
    }
    return panel;
}

static const char *other_swept(const Group *group, const char *key) {
    Params others = {0};
    FOR_EACH (param, group->context.swept) {
        if (!text_equal(param->key, key)) {
            LIST_PUSH(others, *param);
        }
    }
    return others.count > 0 ? params_show(others) : NULL;
}

static void add_scenario_panels(Chart *chart, GroupList groups, const Metric *metric,
                                const char *facet) {
    const char *key = sweep_key(groups);
    if (!key) {
        add_row_panels(chart, groups, metric, facet);
        return;
    }
    NameIndex titles = {0};
    GroupLists slices = {0};
    FOR_EACH (group, groups) {
        const char *title = joined(facet, other_swept(*group, key));
        size_t place = name_number(&titles, title ? title : "");
        while (place >= slices.count) {
            LIST_PUSH(slices, (GroupList){0});
        }
        LIST_PUSH(slices.items[place], *group);
    }
    for (size_t i = 0; i < slices.count; ++i) {
        const char *title = titles.names.items[i];
        LIST_PUSH(chart->panels, lines_panel(slices.items[i], metric, *title ? title : NULL, key));
    }
}

Chart metric_panels(GroupList groups, const Metric *metric) {
    TextList scenarios = scenarios_in(groups);
    Chart chart = {.columns = 2, .shared_scale = scenarios.count == 1};
    FOR_EACH (scenario, scenarios) {
        GroupList own = {0};
        FOR_EACH (group, groups) {
            if (!text_equal((*group)->scenario, *scenario)) {
                continue;
            }
            if ((*group)->context.point) {
                LIST_PUSH(own, *group);
            } else {
                LIST_PUSH(chart.panels, ranking_panel(*group, metric, group_name(groups, *group)));
            }
        }
        if (own.count > 0) {
            add_scenario_panels(&chart, own, metric, scenarios.count > 1 ? *scenario : NULL);
        }
    }
    return chart;
}
