// Rows: names on the left, dots or bars in the middle, and the figures on the right.
#include <math.h>

#include "report/draw/panels.h"

static const double ROW_HEIGHT = 20, GAP = 10;

int rows_marker(size_t category, size_t count) {
    static const int earlier[] = {MARKER_CIRCLE - 1, MARKER_CROSS, MARKER_UP - 1,
                                  MARKER_SQUARE - 1};
    return category + 1 == count ? MARKER_DIAMOND : earlier[category % COUNT_OF(earlier)];
}

static Point last_point(const Series *series) {
    return series->points.count > 0 ? *LIST_LAST(series->points) : (Point){.y = exactly(NAN)};
}

// The two columns on the right. A row without a value has its note where its dot would be.
typedef struct {
    double figures, notes;
} Widths;

static Widths column_widths(const Slot *slot) {
    Widths widths = {0};
    FOR_EACH (panel, slot->chart->panels) {
        FOR_EACH (series, panel->series) {
            Point point = last_point(series);
            if (!panel_has_rows(panel) || isnan(point.y.value)) {
                continue;
            }
            const char *figure = axis_show(&panel->y, point.y.value);
            widths.figures = fmax(widths.figures, GAP + type_width(figure, FONT_BODY));
            if (point.note) {
                widths.notes = fmax(widths.notes, 6 + type_width(point.note, FONT_NOTE));
            }
        }
    }
    widths.notes = fmin(widths.notes, slot->room.width * 0.2);
    return widths;
}

static void add_marks(Drawing *drawing, Layer *layer, const Panel *panel, size_t row) {
    const Series *series = &panel->series.items[row];
    size_t kinds = panel->x.categories.count;
    double y = layer->box.top + layer->box.height * (row + 0.5) / panel->series.count;
    double previous = NAN;
    Buffer hover = {0};
    FOR_EACH (point, series->points) {
        Trace trace = {.style = drawing_style(drawing, series)};
        const char *name = series->name;
        if (kinds > 1) {
            trace.style.marker = rows_marker((size_t)point->x, kinds);
            name = text_format("%s, %s", name, axis_show(&panel->x, point->x));
        }
        buffer_printf(&hover, "%s%s", hover.length ? "\n" : "",
                      point_describe(name, &panel->y, point));
        Point placed = ruler_clip(&layer->across, *point);
        if (isnan(placed.y.value)) {
            continue;
        }
        placed.x = row;
        LIST_PUSH(trace.points, placed);
        LIST_PUSH(layer->traces, trace);
        double x = plane_x(layer, placed.y.value);
        if (!isnan(previous)) {
            LIST_PUSH(drawing->rules, (Rule){previous, y, x, y, RULE_THIN});
        }
        previous = x;
    }
    LIST_LAST(drawing->hovers)->text = buffer_text(&hover);
}

static void add_figures(Drawing *drawing, const Panel *panel, Point point, Box line,
                        Widths widths) {
    double y = line.top + line.height / 2;
    if (isnan(point.y.value)) {
        const char *note = type_shorten(point.note ? point.note : "no data", FONT_NOTE,
                                        line.width + widths.figures + widths.notes - 4);
        LIST_PUSH(drawing->labels, (Label){line.left + 4, y, note, FONT_NOTE, ANCHOR_LEFT});
        return;
    }
    double right = line.left + line.width + widths.figures;
    LIST_PUSH(drawing->labels,
              (Label){right, y, axis_show(&panel->y, point.y.value), FONT_BODY, ANCHOR_RIGHT});
    if (point.note) {
        const char *note = type_shorten(point.note, FONT_NOTE, widths.notes - 6);
        LIST_PUSH(drawing->labels, (Label){right + 6, y, note, FONT_NOTE, ANCHOR_LEFT});
    }
}

double rows_lay_out(Drawing *drawing, const Slot *slot) {
    const Panel *panel = slot->panel;
    Box room = slot->room;
    Widths widths = column_widths(slot);
    double rest = room.width - widths.figures - widths.notes - GAP;
    double name_width = fmin(names_width(slot), rest * 0.58);
    TextList names = names_shown(panel, name_width);
    double pitch = ROW_HEIGHT * slot->stretch;
    double count = fmax(names.count, 1);
    Layer layer = {.box = {room.left + name_width + GAP,
                           room.top + 2 + guides_height(panel->levels), rest - name_width,
                           pitch * count},
                   .across = values_ruler(slot->chart, panel),
                   .up = {.low = count - 0.5, .high = -0.5}};
    bool bars = panel->shape == SHAPE_BARS && !layer.across.log;
    layer.script = bars ? "bars" : "rows";
    for (size_t row = 0; row < names.count; ++row) {
        const Series *series = &panel->series.items[row];
        Box line = {layer.box.left, layer.box.top + pitch * row, layer.box.width, pitch};
        double y = line.top + pitch / 2;
        LIST_PUSH(drawing->labels,
                  (Label){line.left - GAP, y, names.items[row], FONT_BODY, ANCHOR_RIGHT});
        if (!bars && !isnan(last_point(series).y.value)) {
            LIST_PUSH(drawing->rules, (Rule){line.left, y, line.left + line.width, y, RULE_GRID});
        }
        add_figures(drawing, panel, last_point(series), line, widths);
        LIST_PUSH(drawing->hovers,
                  (Hover){{room.left, line.top, room.width, pitch}, "", series_strategy(series)});
        add_marks(drawing, &layer, panel, row);
    }
    LIST_PUSH(drawing->layers, layer);
    drawing_upright_guides(drawing, layer.box, &layer.across, panel->levels);
    Guides ticks = ruler_ticks(&layer.across, layer.box.width, true);
    return drawing_bottom_axis(drawing, layer.box, ticks, &layer.across, room);
}
