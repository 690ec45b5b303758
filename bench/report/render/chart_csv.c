#include "report/render/chart_csv.h"

#include <math.h>

#include "report/render/escape.h"

static void add_number(Buffer *csv, double number) {
    if (isfinite(number)) {
        buffer_printf(csv, "%.10g", number);
    }
    buffer_add(csv, ",");
}

static void add_series(Buffer *csv, const Panel *panel, const Series *series) {
    const char *names = text_format("%s,%s,", escape_csv(panel->title), escape_csv(series->name));
    FOR_EACH (point, series->points) {
        buffer_add(csv, names);
        if (panel->x.categories.count > 0 || panel->x.dates) {
            buffer_printf(csv, "%s,", escape_csv(axis_show(&panel->x, point->x)));
        } else {
            add_number(csv, panel_has_rows(panel) ? NAN : point->x);
        }
        add_number(csv, point->y.value);
        add_number(csv, point->y.low);
        add_number(csv, point->y.high);
        buffer_printf(csv, "%s,%s\n", UNIT_NAMES[panel->y.unit],
                      point->note ? escape_csv(point->note) : "");
    }
}

const char *chart_csv(const Chart *chart) {
    Buffer csv = {0};
    buffer_add(&csv, "panel,series,x,value,low,high,unit,note\n");
    FOR_EACH (panel, chart->panels) {
        FOR_EACH (series, panel->series) {
            add_series(&csv, panel, series);
        }
    }
    return csv.chars;
}
