#include "analysis/significance.h"
#include "model/wording.h"
#include "report/content/run/captions.h"
#include "report/content/run/micro.h"
#include "report/content/run/words.h"

enum { MAX_ROW_PANELS = 12, MAX_LINE_PANELS = 8, MAX_LINES = 8 };

typedef enum { ALONG_LIVE, ALONG_SIZE } Along;
static const char *const ALONG_KEYS[] = {[ALONG_LIVE] = "live", [ALONG_SIZE] = "size"};

static const char TITLE[] = "Time to acquire and release one object";
static const Axis TIME_AXIS = {.label = "time", .unit = UNIT_NANOSECONDS, .better = BETTER_LOWER};
static const Axis MEMORY_AXIS = {
    .label = "memory per byte of the objects", .unit = UNIT_RATIO, .better = BETTER_LOWER};

static const char *note_of(const Case *item) {
    if (item->failure) {
        return "failed";
    }
    return item->cut_short ? "cut short" : NULL;
}

// Adds a point at `x` to the series of each of the strategies that the cell has.
static void add_times(Panel *panel, const Group *cell, TextList strategies, double x) {
    FOR_EACH (name, strategies) {
        const Case *item = group_case(cell, *name);
        if (item) {
            panel_add_point(
                panel, *name,
                (Point){.x = x, .y = case_interval(item, METRIC_TOTAL), .note = note_of(item)});
        }
    }
}

static double position_of(const Group *cell, Along along) {
    return params_number(cell->params, ALONG_KEYS[along]);
}

// Two values make a line only if they were asked for.
static bool runs_along(GroupList cells, Along along) {
    TextList values = {0};
    FOR_EACH (cell, cells) {
        text_list_add_once(&values, text_format("%g", position_of(*cell, along)));
    }
    bool swept = params_text(cells.items[0]->context.swept, ALONG_KEYS[along]);
    return values.count >= (swept ? 2 : 3);
}

static GroupList in_order_along(GroupList cells, Along along) {
    return LIST_SORTED(cell, cells, position_of(*cell, along));
}

static Chart rows_chart(GroupList cells, TextList strategies) {
    Chart chart = {.title = TITLE,
                   .subtitle = "By order of release, objects alive and object size.",
                   .columns = 2,
                   .shared_scale = true};
    FOR_EACH (cell, cells) {
        Panel panel = {.title = micro_label(*cell), .shape = SHAPE_ROWS, .y = TIME_AXIS};
        add_times(&panel, *cell, strategies, 0);
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

static Chart lines_chart(GroupList cells, TextList strategies, Along along) {
    bool by_live = along == ALONG_LIVE;
    Chart chart = {.title =
                       text_format("%s, as %s", TITLE, by_live ? "the pool grows" : "objects grow"),
                   .columns = 2,
                   .shared_scale = true};
    Wording wording = param_wording(ALONG_KEYS[along]);
    Panel empty = {
        .shape = SHAPE_LINES, .x = {.label = wording.axis, .unit = wording.unit}, .y = TIME_AXIS};
    empty.y.scale = SCALE_LOG;
    TextList rough = {0};
    cells = in_order_along(cells, along);
    FOR_EACH (each, cells) {
        const Group *cell = *each;
        empty.title =
            text_format(by_live ? "%s, %s B" : "%s, %s live", params_text(cell->params, "pattern"),
                        show_count(position_of(cell, by_live ? ALONG_SIZE : ALONG_LIVE)));
        double x = position_of(cell, along);
        add_times(chart_panel(&chart, empty), cell, strategies, x);
        FOR_EACH (name, strategies) {
            const Case *item = group_case(cell, *name);
            if (item && item->cut_short) {
                text_list_add_once(&rough, text_format("%s at %s", *name, axis_show(&empty.x, x)));
            }
        }
    }
    if (rough.count > 0) {
        chart.subtitle = text_format("Cut short, and so rough: %s.", join_some(rough));
    }
    return chart;
}

// The cells that share the middle value of the parameter that is not drawn along.
static GroupList middle_slice(GroupList cells, Along along) {
    Along other = along == ALONG_LIVE ? ALONG_SIZE : ALONG_LIVE;
    GroupList sorted = in_order_along(cells, other);
    double middle = position_of(sorted.items[sorted.count / 2], other);
    return LIST_FILTER(cell, sorted, position_of(*cell, other) == middle);
}

// Short enough for a cell of a heatmap: "4.12", "10k", "1M".
static const char *show_short(double value) {
    if (value < 1e4) {
        return value == floor(value) ? show_count(value) : show_number(value);
    }
    return value < 1e6 ? text_format("%.0fk", value / 1e3) : text_format("%.3gM", value / 1e6);
}

static Point time_cell(const Run *run, const Group *cell, const Case *item) {
    const Case *best = rival_in(run, cell, NULL);
    double time = case_value(item, METRIC_TOTAL);
    // The root keeps the slower half of the field apart.
    return (Point){.y = case_interval(item, METRIC_TOTAL),
                   .note = item->failure
                               ? "failed"
                               : text_format("%s%s", item->cut_short ? "~" : "", show_short(time)),
                   .shade = best ? sqrt(time / case_value(best, METRIC_TOTAL)) : 1};
}

// A panel for each size, with a column for each pattern and number alive.
static Chart grid_chart(const Run *run, GroupList cells, TextList strategies, bool of_memory) {
    Chart chart = {.title = text_format("%s, in ns", TITLE),
                   .subtitle =
                       "By order of release and objects alive. Grey is the fastest with "
                       "single calls, and deeper orange is slower. ~ marks a rough figure."};
    MetricId memory = micro_memory_metric(cells);
    if (of_memory) {
        chart.title =
            text_format("%s, over the objects' own bytes", capitalized(METRICS[memory].label));
        chart.subtitle = "By order of release and objects alive.";
    }
    cells = in_order_along(in_order_along(cells, ALONG_LIVE), ALONG_SIZE);
    FOR_EACH (each, cells) {
        const Group *cell = *each;
        if (of_memory &&
            !LIST_FIND(item, cell->cases, micro_memory(run, memory, cell, item) >= 0)) {
            continue;
        }
        Panel *panel = chart_panel(
            &chart, (Panel){.title = text_format("Objects of %s",
                                                 show_bytes(position_of(cell, ALONG_SIZE))),
                            .shape = SHAPE_HEATMAP,
                            .y = of_memory ? MEMORY_AXIS : TIME_AXIS});
        FOR_EACH (name, strategies) {
            const Case *item = group_case(cell, *name);
            if (item) {
                Point point = of_memory
                                  ? (Point){.y = exactly(micro_memory(run, memory, cell, item))}
                                  : time_cell(run, cell, item);
                point.x = (double)panel->x.categories.count;
                panel_add_point(panel, *name, point);
            }
        }
        LIST_PUSH(panel->x.categories, text_format("%s %s", params_text(cell->params, "pattern"),
                                                   show_short(position_of(cell, ALONG_LIVE))));
    }
    return chart;
}

static Chart summary_chart(GroupList cells, MicroStandings standings) {
    Chart chart = {.title = "Acquire and release: time beside memory", .columns = 2};
    chart.subtitle =
        cells.count > 1
            ? text_format("Geometric means of %zu tests; for memory, of those with a figure.",
                          cells.count)
            : text_format("%s.", micro_label(cells.items[0]));
    Panel time = {.title = "Time", .shape = SHAPE_BARS, .y = TIME_AXIS};
    Panel memory = {.title = capitalized(METRICS[micro_memory_metric(cells)].label),
                    .shape = SHAPE_BARS,
                    .y = MEMORY_AXIS};
    FOR_EACH (standing, standings) {
        const char *name = standing->strategy;
        const char *failed = isnan(standing->pair_ns.value) ? "failed" : NULL;
        panel_add_row(&time, name, name, standing->pair_ns,
                      !failed && standing->rough ? "rough" : failed);
        panel_add_row(&memory, name, name, exactly(standing->memory), failed);
    }
    LIST_PUSH(chart.panels, time);
    LIST_PUSH(chart.panels, memory);
    return chart;
}

static void add(Charts *charts, Chart chart, const char *name, const char *suffix) {
    chart.name = text_format("%s%s", name, suffix);
    LIST_PUSH(*charts, chart);
}

Charts micro_charts(const Run *run, GroupList cells, const char *name) {
    Charts charts = {0};
    MicroStandings standings = micro_standings(run, cells);
    TextList strategies = LIST_MAP(TextList, standing, standings, standing->strategy);
    Along along = runs_along(cells, ALONG_LIVE) ? ALONG_LIVE : ALONG_SIZE;
    Chart first = lines_chart(cells, strategies, along);
    bool lines_suffice = runs_along(cells, along) && first.panels.count <= MAX_LINE_PANELS &&
                         strategies.count <= MAX_LINES;
    if (!lines_suffice) {
        first = cells.count <= MAX_ROW_PANELS ? rows_chart(cells, strategies)
                                              : grid_chart(run, cells, strategies, false);
    }
    add(&charts, summary_chart(cells, standings), name, "-summary");
    add(&charts, first, name, "");
    if (runs_along(cells, along) && !lines_suffice) {
        TextList featured = strategies_featured(run, strategies, MAX_LINES);
        add(&charts, lines_chart(middle_slice(cells, along), featured, along), name, "-scaling");
    }
    if (cells.count > MAX_ROW_PANELS) {
        add(&charts, grid_chart(run, cells, strategies, true), name, "-memory");
    }
    FOR_EACH (chart, charts) {
        chart->caption = groups_caption(run, cells, METRIC_TOTAL);
    }
    return charts;
}
