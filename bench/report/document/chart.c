#include "report/document/chart.h"

#include <ctype.h>
#include <glib.h>
#include <math.h>

#include "base/units.h"

enum { LONGEST_NAME = 64 };

const char *chart_name(const char *text) {
    Buffer name = {0};
    bool gap = false;
    for (; *text && name.length < LONGEST_NAME; ++text) {
        if (isalnum((unsigned char)*text)) {
            buffer_printf(&name, "%s%c", gap ? "-" : "", tolower((unsigned char)*text));
        }
        gap = name.length > 0 && !isalnum((unsigned char)*text);
    }
    return name.length > 0 ? name.chars : "chart";
}

bool panel_has_rows(const Panel *panel) {
    return panel->shape == SHAPE_ROWS || panel->shape == SHAPE_BARS;
}

Series *panel_series(Panel *panel, const char *name) {
    FOR_EACH (series, panel->series) {
        if (text_equal(series->name, name)) {
            return series;
        }
    }
    LIST_PUSH(panel->series, (Series){.name = name});
    return LIST_LAST(panel->series);
}

void panel_add_row(Panel *panel, const char *name, const char *strategy, Interval value,
                   const char *note) {
    Series row = {.name = name, .strategy = strategy};
    LIST_PUSH(row.points, (Point){.y = value, .note = note});
    LIST_PUSH(panel->series, row);
}

bool points_have_values(Points points) {
    FOR_EACH (point, points) {
        if (!isnan(point->y.value)) {
            return true;
        }
    }
    return false;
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
