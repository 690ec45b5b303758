#include "report/content/foreign/charts.h"

#include <math.h>

enum { MAX_DOTS = 30, MAX_LINES = 6 };
static const char MEAN_NOTE[] = "mean";

typedef struct {
    const ResultSet *set;
    Subject subject;
    Charts charts;
} Gallery;

static const char *subject_name(Subject subject) {
    if (subject.counter) {
        return subject.counter;
    }
    return subject.of_failures ? "time until failure" : "wall time";
}

// Null where there is nothing to draw.
static const ForeignFigure *figure_of(Subject subject, const ForeignBenchmark *benchmark) {
    if (!benchmark || (benchmark->failure != NULL) != subject.of_failures) {
        return NULL;
    }
    const ForeignFigure *figure =
        subject.counter ? foreign_counter(benchmark, subject.counter) : &benchmark->wall;
    return figure && figure->unit == subject.unit && !isnan(figure_value(figure)) ? figure : NULL;
}

static Point point_of(Subject subject, const ForeignBenchmark *benchmark, double x) {
    const ForeignFigure *figure = figure_of(subject, benchmark);
    Point point = {.x = x, .y = exactly(figure ? figure_value(figure) : NAN)};
    if (figure && figure->least < figure->most) {
        point.y.low = figure->least;
        point.y.high = figure->most;
    }
    if (benchmark->failure) {
        point.note = foreign_failure_word(benchmark);
    } else if (figure && isnan(figure->median)) {
        point.note = MEAN_NOTE;
    }
    return point;
}

static Better better_way(Subject subject) {
    if (subject.unit == UNIT_NANOSECONDS && !subject.of_failures) {
        return BETTER_LOWER;
    }
    // Google Benchmark's own two rates; what a user's counter means is not known.
    bool is_rate = text_list_has(TEXTS("items_per_second", "bytes_per_second"), subject.counter);
    return is_rate ? BETTER_HIGHER : BETTER_NEITHER;
}

static Panel empty_panel(Subject subject, Shape shape) {
    return (Panel){
        .shape = shape,
        .y = {.label = subject_name(subject), .unit = subject.unit, .better = better_way(subject)}};
}

static const char *place_of(const Panel *panel, const Series *series, const Point *point) {
    if (panel->shape == SHAPE_LINES) {
        return text_format("%s at %s %s", series->name, panel->x.label,
                           axis_show(&panel->x, point->x));
    }
    return panel->x.categories.count > 0
               ? text_format("%s in %s", series->name, axis_show(&panel->x, point->x))
               : series->name;
}

// The lowest and the highest value, and no more: nothing here says that a difference is real.
// Null if there are no values.
static const char *describe(const Panel *panel) {
    double lowest = INFINITY;
    double highest = -INFINITY;
    const char *at_lowest = NULL;
    const char *at_highest = NULL;
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            at_lowest = point->y.value < lowest ? place_of(panel, series, point) : at_lowest;
            at_highest = point->y.value > highest ? place_of(panel, series, point) : at_highest;
            lowest = fmin(lowest, point->y.value);
            highest = fmax(highest, point->y.value);
        }
    }
    if (!at_lowest) {
        return NULL;
    }
    if (lowest == highest) {
        return text_format("Every %s shown is %s.", panel->y.label, axis_show(&panel->y, lowest));
    }
    return text_format("The %s runs from %s (%s) to %s (%s).", panel->y.label,
                       axis_show(&panel->y, lowest), at_lowest, axis_show(&panel->y, highest),
                       at_highest);
}

static const char *how_to_read(const Panel *panel) {
    bool ranges = false;
    bool means = false;
    bool gaps = false;
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            ranges |= !isnan(point->y.low);
            means |= text_equal(point->note, MEAN_NOTE);
            gaps |= panel->shape == SHAPE_LINES && point->note && isnan(point->y.value);
        }
    }
    return text_format("%s%s%s",
                       ranges
                           ? "Medians, each with the range from its least sample to its greatest."
                           : "No spread is known for these values.",
                       means ? " Where a file has no median, its mean is shown." : "",
                       gaps ? " A point is missing where a benchmark failed or was skipped." : "");
}

static const char *caption_of(const ResultSet *set) {
    TextList tools = {0};
    TextList machines = {0};
    FOR_EACH (file, set->files) {
        text_list_add_once(&tools, file->tool);
        text_list_add_once(&machines, file->machine ? file->machine : "an unnamed machine");
    }
    return text_format("Measured by %s on %s, one benchmark after another and not in lockstep.",
                       text_join_and(tools), text_join_and(machines));
}

static void add_chart(Gallery *gallery, const char *name, const char *about, Panel panel) {
    const char *alt = describe(&panel);
    if (!alt) {
        return;
    }
    Chart chart = {.name = text_format("%s %s", panel.y.label, name),
                   .title = text_format("%s: %s", about, panel.y.label),
                   .subtitle = how_to_read(&panel),
                   .alt = alt,
                   .caption = caption_of(gallery->set)};
    LIST_PUSH(chart.panels, panel);
    LIST_PUSH(gallery->charts, chart);
}

// A benchmark that failed keeps its row among the wall times, marked and without a value.
static Series row_of(const Gallery *gallery, const Entrant *entrant) {
    Series row = {.name = entrant->first->title, .strategy = NO_STRATEGY};
    bool shows_failures = !gallery->subject.counter && !gallery->subject.of_failures;
    for (size_t file = 0; file < gallery->set->files.count; ++file) {
        const ForeignBenchmark *benchmark = entrant->in_file[file];
        if (figure_of(gallery->subject, benchmark) || (benchmark && shows_failures)) {
            LIST_PUSH(row.points, point_of(gallery->subject, benchmark, (double)file));
        }
    }
    return row;
}

static void draw_rows(Gallery *gallery) {
    const ResultSet *set = gallery->set;
    LIST_OF(Series) rows = {0};
    size_t dots = 0;
    FOR_EACH (entrant, set->singles) {
        Series row = row_of(gallery, *entrant);
        dots += row.points.count;
        if (row.points.count > 0) {
            LIST_PUSH(rows, row);
        }
    }
    size_t pages = (dots + MAX_DOTS - 1) / MAX_DOTS;
    for (size_t page = 0; page < pages; ++page) {
        size_t first = page * rows.count / pages;
        Panel panel = empty_panel(gallery->subject, SHAPE_ROWS);
        panel.x.categories = set->files.count > 1 ? set->labels : (TextList){0};
        for (size_t i = first; i < (page + 1) * rows.count / pages && i < rows.count; ++i) {
            LIST_PUSH(panel.series, rows.items[i]);
        }
        add_chart(gallery, "",
                  pages == 1 ? (rows.count == 1 ? rows.items[0].name
                                                : text_format("%zu benchmarks", rows.count))
                             : text_format("Benchmarks %zu to %zu of %zu", first + 1,
                                           first + panel.series.count, rows.count),
                  panel);
    }
}

// One for each file that has values.
static Panel lines_of(const Gallery *gallery, const Curve *curve) {
    const ResultSet *set = gallery->set;
    Panel panel = empty_panel(gallery->subject, SHAPE_LINES);
    panel.x = (Axis){.label = curve->parameter, .unit = UNIT_COUNT};
    for (size_t file = 0; file < set->files.count; ++file) {
        Series line = {.name = set->files.count == 1
                                   ? curve->name
                                   : text_format("%s (%s)", curve->name, set->labels.items[file])};
        bool has_values = false;
        FOR_EACH (entrant, curve->entrants) {
            const ForeignBenchmark *benchmark = (*entrant)->in_file[file];
            has_values = has_values || figure_of(gallery->subject, benchmark);
            if (benchmark) {
                LIST_PUSH(line.points, point_of(gallery->subject, benchmark, (*entrant)->x));
            }
        }
        if (has_values) {
            LIST_PUSH(panel.series, line);
        }
    }
    return panel;
}

static bool share_an_axis(const Curve *a, const Curve *b) {
    return text_equal(a->parameter, b->parameter) &&
           a->entrants.items[0]->x == b->entrants.items[0]->x &&
           (*LIST_LAST(a->entrants))->x == (*LIST_LAST(b->entrants))->x;
}

// Neighbours that scan the same range were most likely written to be compared.
static void draw_curves(Gallery *gallery) {
    const Curve *curves = gallery->set->curves.items;
    size_t count = gallery->set->curves.count;
    for (size_t first = 0, next = 0; first < count; first = next) {
        Panel panel = lines_of(gallery, &curves[first]);
        TextList names = TEXTS(curves[first].name);
        for (next = first + 1; next < count && panel.series.count > 0; ++next) {
            Panel more = lines_of(gallery, &curves[next]);
            if (!share_an_axis(&curves[first], &curves[next]) ||
                panel.series.count + more.series.count > MAX_LINES) {
                break;
            }
            if (more.series.count > 0) {
                LIST_PUSH(names, curves[next].name);
            }
            FOR_EACH (line, more.series) {
                LIST_PUSH(panel.series, *line);
            }
        }
        const char *about = names.count > 2
                                ? text_format("%s and %zu more", names.items[0], names.count - 1)
                                : text_join_and(names);
        add_chart(gallery, curves[first].name, about, panel);
    }
}

Charts foreign_charts(const ResultSet *set, Subject subject) {
    Gallery gallery = {.set = set, .subject = subject};
    draw_curves(&gallery);
    draw_rows(&gallery);
    return gallery.charts;
}
