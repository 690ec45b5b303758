#include "report/content/run/micro_charts.h"

#include <math.h>

#include "base/units.h"
#include "report/content/run/alt_text.h"
#include "report/content/run/captions.h"
#include "report/content/run/micro_standing.h"
#include "report/content/run/words.h"

enum { MAX_ROW_PANELS = 8, MAX_LINE_PANELS = 6, MAX_LINES = 8 };

static const char TITLE[] = "Time to acquire and release one object";
static const char UNCOUNTED[] = "Memory leaves out malloc's own overhead.";
static const Axis TIME_AXIS = {
    .label = "time per acquire and release", .unit = UNIT_NANOSECONDS, .better = BETTER_LOWER};
static const Axis MEMORY_AXIS = {.label = "peak memory over the live objects' bytes",
                                 .unit = UNIT_RATIO,
                                 .better = BETTER_LOWER};

static const char *note_of(const MicroCase *item) {
    return item->failure ? "failed" : item->cut_short ? "cut short" : NULL;
}

static Panel *panel_titled(Chart *chart, Panel wanted) {
    FOR_EACH (panel, chart->panels) {
        if (text_equal(panel->title, wanted.title)) {
            return panel;
        }
    }
    LIST_PUSH(chart->panels, wanted);
    return LIST_LAST(chart->panels);
}

static Series *strategy_series(Panel *panel, const char *strategy) {
    Series *series = panel_series(panel, strategy);
    series->strategy = strategy;
    return series;
}

static Chart rows_chart(CellList cells, TextList strategies) {
    Chart chart = {.title = TITLE,
                   .subtitle = "By order of release, objects alive and object size.",
                   .columns = 2,
                   .shared_scale = true};
    FOR_EACH (cell, cells) {
        Panel panel = {.title = micro_label(*cell), .shape = SHAPE_ROWS, .y = TIME_AXIS};
        FOR_EACH (name, strategies) {
            const MicroCase *item = micro_case(*cell, *name);
            if (item) {
                panel_add_row(&panel, *name, *name, item->ns_per_pair, note_of(item));
            }
        }
        LIST_PUSH(chart.panels, panel);
    }
    return chart;
}

typedef enum { ALONG_NOTHING, ALONG_LIVE, ALONG_SIZE } Along;

static double position_of(const MicroCell *cell, Along along) {
    return along == ALONG_LIVE ? cell->live : cell->size;
}

// Two values make a line only if they were asked for.
static bool runs_along(CellList cells, Along along) {
    TextList values = {0};
    FOR_EACH (cell, cells) {
        text_list_add_once(&values, text_format("%g", position_of(*cell, along)));
    }
    bool swept = params_text(cells.items[0]->context.swept, along == ALONG_LIVE ? "live" : "size");
    return values.count >= (swept ? 2 : 3);
}

static CellList in_order_along(CellList cells, Along along) {
    CellList sorted = {0};
    Samples keys = {0};
    FOR_EACH (cell, cells) {
        LIST_INSERT_SORTED(sorted, keys, *cell, position_of(*cell, along));
    }
    return sorted;
}

static Chart lines_chart(CellList cells, TextList strategies, Along along) {
    Chart chart = {.title = text_format("%s, as %s", TITLE,
                                        along == ALONG_LIVE ? "the pool grows" : "objects grow"),
                   .columns = 2,
                   .shared_scale = true};
    Axis x = along == ALONG_LIVE ? (Axis){.label = "objects alive", .unit = UNIT_COUNT}
                                 : (Axis){.label = "object size", .unit = UNIT_BYTES};
    TextList rough = {0};
    cells = in_order_along(cells, along);
    FOR_EACH (each, cells) {
        const MicroCell *cell = *each;
        const char *title = along == ALONG_LIVE
                                ? text_format("%s, %s B", cell->pattern, show_count(cell->size))
                                : text_format("%s, %s live", cell->pattern, show_count(cell->live));
        Panel *panel = panel_titled(
            &chart, (Panel){.title = title, .shape = SHAPE_LINES, .x = x, .y = TIME_AXIS});
        panel->y.scale = SCALE_LOG;
        FOR_EACH (name, strategies) {
            const MicroCase *item = micro_case(cell, *name);
            if (!item) {
                continue;
            }
            Series *series = strategy_series(panel, *name);
            LIST_PUSH(series->points,
                      (Point){position_of(cell, along), item->ns_per_pair, note_of(item), 0});
            if (item->cut_short) {
                text_list_add_once(&rough, text_format("%s at %s", *name,
                                                       axis_show(&x, position_of(cell, along))));
            }
        }
    }
    if (rough.count > 0) {
        chart.subtitle = text_format("Cut short, and so rough: %s.", join_some(rough, 4));
    }
    chart.alt = alt_text_of(&chart);
    return chart;
}

// The cells that share the middle value of the parameter that is not drawn along.
static CellList middle_slice(CellList cells, Along along) {
    Along other = along == ALONG_LIVE ? ALONG_SIZE : ALONG_LIVE;
    double middle = position_of(in_order_along(cells, other).items[cells.count / 2], other);
    CellList slice = {0};
    FOR_EACH (cell, cells) {
        if (position_of(*cell, other) == middle) {
            LIST_PUSH(slice, *cell);
        }
    }
    return slice;
}

static double column_named(Panel *panel, const char *name) {
    text_list_add_once(&panel->x.categories, name);
    size_t column = 0;
    while (!text_equal(panel->x.categories.items[column], name)) {
        ++column;
    }
    return (double)column;
}

static const char *short_count(double count) {
    return count >= 1e6 && fmod(count, 1e5) == 0   ? text_format("%gM", count / 1e6)
           : count >= 1e4 && fmod(count, 1e3) == 0 ? text_format("%gk", count / 1e3)
                                                   : show_count(count);
}

static const char *grid_text(const MicroCase *item) {
    double time = item->ns_per_pair.value;
    const char *number = time < 1e4   ? show_number(time)
                         : time < 1e6 ? text_format("%.0fk", time / 1e3)
                                      : text_format("%.1fM", time / 1e6);
    return item->failure ? "failed" : text_format("%s%s", item->cut_short ? "~" : "", number);
}

static Chart grid_chart(CellList cells, MicroStandings standings) {
    bool batched = false;
    bool rough = false;
    FOR_EACH (standing, standings) {
        batched = batched || is_batched(standing->strategy);
        rough = rough || standing->rough;
    }
    Chart chart = {.title = text_format("%s, in ns", TITLE),
                   .subtitle =
                       text_format("By order of release and objects alive. Grey is the fastest of "
                                   "its column; the deeper the orange, the further behind.%s%s",
                                   batched ? " Blue is a batch call that is faster still." : "",
                                   rough ? " ~ marks a rough figure, cut short." : "")};
    TextList strategies = standings_strategies(standings);
    cells = in_order_along(cells, ALONG_LIVE);
    CellList by_size = in_order_along(cells, ALONG_SIZE);
    FOR_EACH (each, by_size) {
        const MicroCell *cell = *each;
        const char *title = text_format("Objects of %s bytes", show_count(cell->size));
        Panel *panel =
            panel_titled(&chart, (Panel){.title = title, .shape = SHAPE_HEATMAP, .y = TIME_AXIS});
        double column =
            column_named(panel, text_format("%s %s", cell->pattern, short_count(cell->live)));
        const MicroCase *best = micro_fastest(cell, NULL);
        FOR_EACH (name, strategies) {
            const MicroCase *item = micro_case(cell, *name);
            if (item) {
                Series *series = strategy_series(panel, *name);
                // The root keeps the slower half of the field apart.
                double shade = best ? sqrt(item->ns_per_pair.value / best->ns_per_pair.value) : 1;
                LIST_PUSH(series->points,
                          (Point){column, item->ns_per_pair, grid_text(item), shade});
            }
        }
    }
    return chart;
}

static const char *finding_of_overhead(MicroStandings standings) {
    const MicroStanding *least = NULL;
    const MicroStanding *most = NULL;
    FOR_EACH (standing, standings) {
        if (standing->memory > 0) {
            least = !least || standing->memory < least->memory ? standing : least;
            most = !most || standing->memory > most->memory ? standing : most;
        }
    }
    if (!least || !most) {
        return "No strategy's memory is known.";
    }
    return text_format("Peak memory runs from %s the live objects' bytes with %s to %s with %s.",
                       show_ratio(least->memory), least->strategy, show_ratio(most->memory),
                       most->strategy);
}

static Chart overhead_chart(CellList cells, MicroStandings standings) {
    Chart chart = {
        .title = "Memory held, over the bytes of the live objects",
        .subtitle = text_format("By objects alive and object size; the highest of the patterns. %s",
                                UNCOUNTED),
        .alt = finding_of_overhead(standings)};
    Panel panel = {.shape = SHAPE_HEATMAP, .y = MEMORY_AXIS};
    cells = in_order_along(in_order_along(cells, ALONG_SIZE), ALONG_LIVE);
    FOR_EACH (standing, standings) {
        Series *series = strategy_series(&panel, standing->strategy);
        FOR_EACH (cell, cells) {
            const MicroCase *item = micro_case(*cell, standing->strategy);
            double memory = item ? micro_memory(*cell, item) : NAN;
            double column = column_named(
                &panel, text_format("%s × %g B", short_count((*cell)->live), (*cell)->size));
            if (series->points.count == 0 || LIST_LAST(series->points)->x != column) {
                LIST_PUSH(series->points, (Point){.x = column, .y = exactly(NAN)});
            }
            Interval *highest = &LIST_LAST(series->points)->y;
            highest->value = fmax(highest->value, memory);
        }
    }
    LIST_PUSH(chart.panels, panel);
    return chart;
}

static Chart summary_chart(CellList cells, MicroStandings standings) {
    Chart chart = {.title = "Acquire and release: time beside memory",
                   .subtitle = text_format(
                       "%s. %s",
                       cells.count > 1 ? text_format("Geometric means of %zu cells", cells.count)
                                       : micro_label(cells.items[0]),
                       UNCOUNTED),
                   .columns = 2};
    Panel time = {.title = "Time", .shape = SHAPE_BARS, .y = TIME_AXIS};
    Panel memory = {.title = "Memory", .shape = SHAPE_BARS, .y = MEMORY_AXIS};
    FOR_EACH (standing, standings) {
        const char *name = standing->strategy;
        const char *failed = isnan(standing->pair_ns) ? "failed" : NULL;
        panel_add_row(&time, name, name, exactly(standing->pair_ns),
                      !failed && standing->rough ? "rough" : failed);
        panel_add_row(&memory, name, name, exactly(standing->memory), failed);
    }
    LIST_PUSH(chart.panels, time);
    LIST_PUSH(chart.panels, memory);
    return chart;
}

static void add(Charts *charts, Chart chart, const Run *run, CellList cells, const char *name) {
    chart.name = name;
    chart.alt = chart.alt ? chart.alt : finding_of_micro(cells);
    chart.caption = cells_caption(run, cells);
    LIST_PUSH(*charts, chart);
}

Charts micro_charts(const Run *run, CellList cells, const char *name) {
    Charts charts = {0};
    if (cells.count == 0) {
        return charts;
    }
    MicroStandings standings = micro_standings(cells);
    TextList strategies = standings_strategies(standings);
    Along along = runs_along(cells, ALONG_LIVE)   ? ALONG_LIVE
                  : runs_along(cells, ALONG_SIZE) ? ALONG_SIZE
                                                  : ALONG_NOTHING;
    Chart lines = along == ALONG_NOTHING ? (Chart){0} : lines_chart(cells, strategies, along);
    bool lines_suffice = along != ALONG_NOTHING && lines.panels.count <= MAX_LINE_PANELS &&
                         strategies.count <= MAX_LINES;
    add(&charts,
        lines_suffice                   ? lines
        : cells.count <= MAX_ROW_PANELS ? rows_chart(cells, strategies)
                                        : grid_chart(cells, standings),
        run, cells, name);
    Chart summary = summary_chart(cells, standings);
    const char *times = finding_of_micro(cells);
    summary.alt = text_format("%s %s", times ? times : "", finding_of_overhead(standings));
    add(&charts, summary, run, cells, text_format("%s-summary", name));
    if (along != ALONG_NOTHING && !lines_suffice) {
        CellList slice = middle_slice(cells, along);
        add(&charts, lines_chart(slice, strategies_featured(run, strategies, MAX_LINES), along),
            run, slice, text_format("%s-scaling", name));
    }
    if (cells.count > MAX_ROW_PANELS) {
        add(&charts, overhead_chart(cells, standings), run, cells, text_format("%s-memory", name));
    }
    return charts;
}
