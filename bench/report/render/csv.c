#include "report/render/csv.h"

#include <math.h>
#include <string.h>

#include "report/render/escape.h"

void csv_text(Buffer *csv, const char *text) {
    if (text) {
        const char *field = text_replace(escape_controls(text), "\"", "\"\"");
        const char *quote = strpbrk(field, ",;\"") ? "\"" : "";
        // Quotes alone don't stop a spreadsheet from running a formula; an apostrophe does.
        char first = field[strspn(field, " ")];
        buffer_printf(csv, "%s%s%s%s", quote, first && strchr("=+-@", first) ? "'" : "", field,
                      quote);
    }
    buffer_add(csv, ",");
}

void csv_number(Buffer *csv, double number) {
    if (isfinite(number)) {
        buffer_printf(csv, "%.12g", number);
    }
    buffer_add(csv, ",");
}

void csv_end_row(Buffer *csv) {
    csv->chars[csv->length - 1] = '\n';
}

static void add_series(Buffer *csv, const Panel *panel, const Series *series) {
    Buffer names = {0};
    csv_text(&names, panel->title);
    csv_text(&names, series->name);
    const char *unit = text_format("%s%s,", UNIT_NAMES[panel->y.unit], panel->y.rate ? "/s" : "");
    FOR_EACH (point, series->points) {
        buffer_add(csv, names.chars);
        if (panel->x.categories.count > 0 || panel->x.dates) {
            csv_text(csv, axis_show(&panel->x, point->x));
        } else {
            csv_number(csv, panel_has_rows(panel) ? NAN : point->x);
        }
        csv_number(csv, point->y.value);
        csv_number(csv, point->y.low);
        csv_number(csv, point->y.high);
        buffer_add(csv, unit);
        csv_text(csv, point->note);
        csv_end_row(csv);
    }
}

const char *chart_csv(const Chart *chart) {
    Buffer csv = {0};
    buffer_add(&csv, "panel,series,x,value,low,high,unit,note\n");
    FOR_EACH (panel, chart->panels) {
        FOR_EACH (series, panel->series) {
            if (!series->backdrop) {
                add_series(&csv, panel, series);
            }
        }
    }
    return csv.chars;
}
