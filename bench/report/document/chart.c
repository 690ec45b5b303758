#include "report/document/chart.h"

#include <glib.h>

#include "base/units.h"

enum { LONGEST_NAME = 64 };

const char *slug_of(const char *text, const char *gap, size_t longest) {
    Buffer slug = {0};
    bool between_words = false;
    for (; *text && slug.length < longest; ++text) {
        if (g_ascii_isalnum(*text)) {
            buffer_printf(&slug, "%s%c", between_words ? gap : "", g_ascii_tolower(*text));
        }
        between_words = slug.length > 0 && !g_ascii_isalnum(*text);
    }
    return slug.chars;
}

const char *chart_name(const char *text) {
    const char *name = slug_of(text, "-", LONGEST_NAME);
    return name ? name : "chart";
}

Panel *chart_panel(Chart *chart, Panel wanted) {
    Panel *found = LIST_FIND(panel, chart->panels, text_equal(panel->title, wanted.title));
    if (!found) {
        LIST_PUSH(chart->panels, wanted);
    }
    return found ? found : LIST_LAST(chart->panels);
}

bool panel_has_rows(const Panel *panel) {
    return panel->shape == SHAPE_ROWS || panel->shape == SHAPE_BARS;
}

Series *panel_series(Panel *panel, const char *name) {
    Series *found = LIST_FIND(series, panel->series, text_equal(series->name, name));
    if (!found) {
        LIST_PUSH(panel->series, (Series){.name = name});
    }
    return found ? found : LIST_LAST(panel->series);
}

void panel_add_point(Panel *panel, const char *name, Point point) {
    Series *series = panel_series(panel, name);
    LIST_PUSH(series->points, point);
}

void panel_add_row(Panel *panel, const char *name, const char *strategy, Interval value,
                   const char *note) {
    Series row = {.name = name, .strategy = strategy};
    LIST_PUSH(row.points, (Point){.y = value, .note = note});
    LIST_PUSH(panel->series, row);
}

static const char *place_of(const Panel *panel, const Series *series, const Point *point) {
    const char *x = axis_show(&panel->x, point->x);
    if (panel->shape == SHAPE_LINES) {
        return text_format("%s at %s %s", series->name, panel->x.label, x);
    }
    return panel->x.categories.count > 0 ? text_format("%s (%s)", series->name, x) : series->name;
}

Extreme panel_extreme(const Panel *panel, bool highest) {
    Extreme extreme = {.value = NAN};
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            double value = text_equal(series->strategy, "control") ? NAN : point->y.value;
            if (!isnan(value) && !(highest ? value <= extreme.value : value >= extreme.value)) {
                extreme = (Extreme){.value = value, .place = place_of(panel, series, point)};
            }
        }
    }
    return extreme;
}

bool points_have_values(Points points) {
    return LIST_FIND(point, points, !isnan(point->y.value)) != NULL;
}

Points points_thin(Points points, size_t stretches) {
    Points thinned = {0};
    stretches = points.count <= 2 * stretches ? points.count : stretches;
    for (size_t stretch = 0; stretch < stretches; ++stretch) {
        const Point *lowest = &points.items[stretch * points.count / stretches];
        const Point *highest = lowest;
        const Point *end = &points.items[(stretch + 1) * points.count / stretches];
        for (const Point *point = lowest; point < end; ++point) {
            lowest = point->y.value < lowest->y.value || isnan(lowest->y.value) ? point : lowest;
            highest =
                point->y.value >= highest->y.value || isnan(highest->y.value) ? point : highest;
        }
        LIST_PUSH(thinned, *(lowest < highest ? lowest : highest));
        if (lowest != highest) {
            LIST_PUSH(thinned, *(lowest < highest ? highest : lowest));
        }
    }
    return thinned;
}

const char *axis_show(const Axis *axis, double value) {
    if (value >= 0 && value < (double)axis->categories.count) {
        return axis->categories.items[(size_t)value];
    }
    if (axis->dates && value > -1e10 && value < 1e11) {
        g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)value);
        return text_take(g_date_time_format(date, "%F"));
    }
    bool fraction = axis->unit == UNIT_COUNT && (value != floor(value) || fabs(value) >= 1e15);
    const char *shown = fraction ? show_number(value) : unit_show(axis->unit, value);
    return axis->rate && isfinite(value) ? text_format("%s/s", shown) : shown;
}

const char *axis_show_interval(const Axis *axis, Interval value) {
    const char *shown = axis_show(axis, value.value);
    if (!(value.low < value.high)) {
        return shown;
    }
    return text_format("%s (%s to %s)", shown, axis_show(axis, value.low),
                       axis_show(axis, value.high));
}
