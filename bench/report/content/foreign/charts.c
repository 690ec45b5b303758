#include "report/content/foreign/charts.h"

#include <math.h>

enum { MAX_DOTS = 30, MAX_LINES = 6 };
static const char MEAN_NOTE[] = "mean";

typedef struct {
    const ResultSet *set;
    Subject subject;
    Charts charts;
} Gallery;

const char *counter_label(const char *name) {
    static const Param labels[] = {
        {"cpu_time", "CPU time"},
        {"time_user", "CPU time in the program"},
        {"time_system", "CPU time in the kernel"},
        {"memory_peak_resident", "peak resident memory"},
        {"bytes_per_second", "bytes processed"},
        {"items_per_second", "items processed"},
        {"allocated_bytes", "memory allocated per call"},
        {"gen0_collections", "generation 0 collections per 1,000 calls"},
        {"gen1_collections", "generation 1 collections per 1,000 calls"},
        {"gen2_collections", "generation 2 collections per 1,000 calls"}};
    const Param *found = LIST_FIND(label, AS_LIST(labels), text_equal(label->key, name));
    return found ? found->text : name;
}

// Null where there is nothing to draw.
static const ForeignFigure *figure_of(Subject subject, const ForeignBenchmark *benchmark) {
    if (!benchmark || (benchmark->failure != NULL) != subject.of_failures) {
        return NULL;
    }
    const ForeignFigure *figure =
        subject.counter ? foreign_counter(benchmark, subject.counter->name) : &benchmark->wall;
    bool fits = figure && (!subject.counter || figure->unit == subject.counter->unit);
    return fits && !isnan(figure_value(figure)) ? figure : NULL;
}

static Point point_of(Subject subject, const ResultRow *row, size_t file, double x) {
    const ForeignBenchmark *benchmark = row->in_file[file];
    const ForeignFigure *figure = figure_of(subject, benchmark);
    Point point = {.x = x, .y = figure ? figure_range(figure) : exactly(NAN)};
    if (subject.relative) {
        double ratio = result_row_ratio(row, file);
        point.y = interval_scaled(point.y, ratio / point.y.value);
        point.y.value = ratio;
    }
    if (benchmark->failure) {
        point.note = foreign_failure_word(benchmark);
    } else if (figure && isnan(figure->median)) {
        point.note = MEAN_NOTE;
    }
    return point;
}

static Panel empty_panel(const Gallery *gallery, Shape shape) {
    const ForeignFigure *counter = gallery->subject.counter;
    Panel panel = {.shape = shape,
                   .y = {.label = "wall time", .unit = UNIT_NANOSECONDS, .better = BETTER_LOWER}};
    if (counter) {
        // What a user's own count means is not known.
        Better better = counter->unit == UNIT_COUNT ? BETTER_NEITHER : BETTER_LOWER;
        panel.y = (Axis){.label = counter_label(counter->name),
                         .unit = counter->unit,
                         .rate = counter->rate,
                         .better = counter->rate ? BETTER_HIGHER : better};
    } else if (gallery->subject.of_failures) {
        panel.y = (Axis){.label = "time until failure", .unit = UNIT_NANOSECONDS};
    } else if (gallery->subject.relative) {
        panel.y.label = text_format("time against %s", gallery->set->labels.items[0]);
        panel.y.unit = UNIT_RATIO;
        LIST_PUSH(panel.levels, (Guide){.at = 1});
    }
    return panel;
}

// The lowest and the highest value, and no more: nothing here says that a difference is real.
// Null if there are no values, or only a counter's zeros.
static const char *describe(const Panel *panel, Subject subject) {
    Extreme lowest = panel_extreme(panel, false);
    Extreme highest = panel_extreme(panel, true);
    if (!lowest.place || (subject.counter && lowest.value == 0 && highest.value == 0)) {
        return NULL;
    }
    if (lowest.value == highest.value) {
        TextList measured = LIST_MAP(
            TextList, series, LIST_FILTER(each, panel->series, points_have_values(each->points)),
            series->name);
        bool each = measured.count > 1 && measured.count == panel->series.count;
        return text_format("%s for %s.", axis_show(&panel->y, lowest.value),
                           each ? "each" : text_join_and(measured));
    }
    return text_format("From %s for %s to %s for %s.", axis_show(&panel->y, lowest.value),
                       lowest.place, axis_show(&panel->y, highest.value), highest.place);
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
    const char *text = text_trim(
        text_format("%s%s%s", ranges ? "Each median has the range of its samples." : "",
                    means ? " Where a file has no median, its mean is shown." : "",
                    gaps ? " A point is missing where a benchmark failed or was skipped." : ""));
    return *text ? text : NULL;
}

static const char *caption_of(const ResultSet *set) {
    TextList tools = {0};
    TextList machines = {0};
    FOR_EACH (file, set->files) {
        text_list_add_once(&tools, file->tool);
        if (file->machine) {
            text_list_add_once(&machines, file->machine);
        }
    }
    return text_format("Measured by %s%s%s, one benchmark after another.", text_join_and(tools),
                       machines.count ? " on " : "", text_join_and(machines));
}

static void add_chart(Gallery *gallery, const char *name, const char *about, Panel panel) {
    const char *alt = describe(&panel, gallery->subject);
    if (!alt) {
        return;
    }
    Subject subject = gallery->subject;
    const char *stem = subject.counter    ? subject.counter->name
                       : subject.relative ? "ratio"
                                          : panel.y.label;
    Chart chart = {.name = text_format("%s %s", stem, name),
                   .palette = gallery->set->files.count > 1 ? gallery->set->labels : (TextList){0},
                   .title = text_format("%s: %s", about, panel.y.label),
                   .subtitle = how_to_read(&panel),
                   .alt = alt,
                   .alt_only = true,
                   .caption = caption_of(gallery->set)};
    LIST_PUSH(chart.panels, panel);
    LIST_PUSH(gallery->charts, chart);
}

// A benchmark that failed keeps its row among the wall times, marked and without a value.
static Series series_of(const Gallery *gallery, const ResultRow *row) {
    Series series = {.name = row->first->title, .strategy = NO_STRATEGY};
    Subject subject = gallery->subject;
    bool shows_failures = !subject.counter && !subject.of_failures;
    for (size_t file = 0; file < gallery->set->files.count; ++file) {
        const ForeignBenchmark *benchmark = row->in_file[file];
        if (figure_of(subject, benchmark) || (benchmark && shows_failures)) {
            LIST_PUSH(series.points, point_of(subject, row, file, (double)file));
        }
    }
    bool compared = series.points.count > 1 && points_have_values(series.points);
    return subject.relative && !compared ? (Series){0} : series;
}

static void draw_rows(Gallery *gallery, ResultRows wanted) {
    const ResultSet *set = gallery->set;
    LIST_OF(Series) rows = {0};
    size_t dots = 0;
    FOR_EACH (row, wanted) {
        Series series = series_of(gallery, row);
        // The first file's own ratio is always 1, and crowds nothing.
        dots += series.points.count - (series.points.count > 0 && gallery->subject.relative);
        if (series.points.count > 0) {
            LIST_PUSH(rows, series);
        }
    }
    size_t pages = (dots + MAX_DOTS - 1) / MAX_DOTS;
    for (size_t page = 0; page < pages; ++page) {
        size_t first = page * rows.count / pages;
        Panel panel = empty_panel(gallery, SHAPE_ROWS);
        panel.x.categories = set->files.count > 1 ? set->labels : (TextList){0};
        for (size_t i = first; i < (page + 1) * rows.count / pages && i < rows.count; ++i) {
            LIST_PUSH(panel.series, rows.items[i]);
        }
        const char *about =
            rows.count == 1 ? rows.items[0].name : text_format("%zu benchmarks", rows.count);
        if (pages > 1) {
            about = text_format("Benchmarks %zu to %zu of %zu", first + 1,
                                first + panel.series.count, rows.count);
        }
        add_chart(gallery, "", about, panel);
    }
}

// One for each file that has values.
static Panel lines_of(const Gallery *gallery, const Curve *curve) {
    const ResultSet *set = gallery->set;
    Panel panel = empty_panel(gallery, SHAPE_LINES);
    panel.x = (Axis){.label = curve->parameter, .unit = UNIT_COUNT};
    for (size_t file = 0; file < set->files.count; ++file) {
        Series line = {.name = set->files.count == 1 ? curve->name : set->labels.items[file]};
        FOR_EACH (row, curve->rows) {
            if (row->in_file[file]) {
                LIST_PUSH(line.points, point_of(gallery->subject, row, file, row->x));
            }
        }
        if (points_have_values(line.points)) {
            LIST_PUSH(panel.series, line);
        }
    }
    return panel;
}

static bool share_an_axis(const Curve *a, const Curve *b) {
    return text_equal(a->parameter, b->parameter) && a->rows.items[0].x == b->rows.items[0].x &&
           LIST_LAST(a->rows)->x == LIST_LAST(b->rows)->x;
}

// Neighbours that scan the same range were most likely written to be compared. With several
// files it is those that are compared, and a colour stands for a file.
static void draw_curves(Gallery *gallery) {
    const Curve *curves = gallery->set->curves.items;
    size_t count = gallery->set->curves.count;
    for (size_t next = 0; next < count;) {
        const Curve *first = &curves[next++];
        Panel panel = lines_of(gallery, first);
        TextList names = TEXTS(first->name);
        if (gallery->set->files.count == 1 && panel.series.count > 0) {
            while (next < count && panel.series.count < MAX_LINES &&
                   share_an_axis(first, &curves[next])) {
                LIST_APPEND(panel.series, lines_of(gallery, &curves[next++]).series);
            }
            names = LIST_MAP(TextList, line, panel.series, line->name);
        }
        const char *about = names.count > 2
                                ? text_format("%s and %zu more", names.items[0], names.count - 1)
                                : text_join_and(names);
        add_chart(gallery, first->name, about, panel);
    }
}

Charts foreign_charts(const ResultSet *set, Subject subject) {
    Gallery gallery = {.set = set, .subject = subject};
    if (!subject.relative) {
        draw_curves(&gallery);
    }
    draw_rows(&gallery, subject.relative ? set->rows : set->singles);
    return gallery.charts;
}
