// Rows: names on the left, dots or bars in the middle, and the figures on the right.
#include <math.h>

#include "report/render/draw/panels.h"

static const double ROW_HEIGHT = 20, LANE_HEIGHT = 11, GAP = 10;

Style rows_style(const Drawing *drawing, const Chart *chart, const Panel *panel, size_t category,
                 Style style) {
    static const int earlier[] = {MARKER_CIRCLE - 1, MARKER_CROSS,    MARKER_UP - 1,
                                  MARKER_SQUARE - 1, MARKER_DOWN - 1, MARKER_CIRCLE,
                                  MARKER_SQUARE};
    const char *name = axis_show(&panel->x, (double)category);
    if (text_list_has(chart->palette, name)) {
        return mark_style(drawing, name);
    }
    bool last = category + 1 == panel->x.categories.count;
    style.marker = last ? MARKER_DIAMOND : earlier[category % COUNT_OF(earlier)];
    return style;
}

static const char *figure_text(const Panel *panel, const Point *point) {
    return isnan(point->y.value) && point->note ? point->note
                                                : axis_show(&panel->y, point->y.value);
}

// Whether each point of a row has a lane of its own: intervals would hide each other, and where
// rows differ in their categories, no one category's figure can stand for all.
static bool has_lanes(const Panel *panel) {
    bool needed = false;
    FOR_EACH (series, panel->series) {
        bool partial = series->points.count < panel->x.categories.count;
        needed =
            needed || LIST_FIND(point, series->points, partial || point->y.low < point->y.high);
    }
    return needed && panel->x.categories.count > 1;
}

// The columns on the right. A row without a value has its note where its dot would be.
typedef struct {
    size_t count; // of figures: one for each category if there is room, else one
    double figure, notes;
    double lane; // the distance between a row's points; 0 if they lie on one line
} Columns;

static Columns columns_of(const Slot *slot) {
    Columns columns = {.count = slot->panel->x.categories.count};
    FOR_EACH (panel, slot->chart->panels) {
        FOR_EACH (series, panel->series) {
            for (size_t i = 0; i < series->points.count && panel_has_rows(panel); ++i) {
                const Point *point = &series->points.items[i];
                bool noted = point->note && !isnan(point->y.value) && i + 1 == series->points.count;
                double figure = type_width(figure_text(panel, point), FONT_BODY);
                bool shown = !isnan(point->y.value) || series->points.count > 1;
                columns.figure = fmax(columns.figure, shown ? GAP + fmin(figure, 110) : 0);
                columns.notes =
                    fmax(columns.notes, noted ? 6 + type_width(point->note, FONT_NOTE) : 0);
            }
        }
    }
    columns.notes = fmin(columns.notes, slot->room.width * 0.24);
    if (columns.count == 0 || columns.count * columns.figure > slot->room.width * 0.36) {
        columns.count = 1;
    }
    if (has_lanes(slot->panel)) {
        columns.lane = columns.count > 1 ? LANE_HEIGHT : TYPEFACES[FONT_BODY].size + 1;
    }
    return columns;
}

// From the middle of the row.
static double lane_offset(const Series *series, const Point *point, Columns columns) {
    return columns.lane *
           ((double)(point - series->points.items) - (series->points.count - 1) / 2.0);
}

static double row_pitch(const Slot *slot, Columns columns) {
    double lanes = 1;
    FOR_EACH (series, slot->panel->series) {
        lanes = fmax(lanes, series->points.count);
    }
    return ROW_HEIGHT * slot->stretch + (columns.lane + 1) * (columns.lane > 0 ? lanes - 1 : 0);
}

static void add_marks(Drawing *drawing, Layer *layer, const Slot *slot, size_t row,
                      Columns columns) {
    const Panel *panel = slot->panel;
    const Series *series = &panel->series.items[row];
    double pitch = layer->box.height / panel->series.count;
    double previous = NAN;
    FOR_EACH (point, series->points) {
        Trace trace = {.style = series_style(drawing, series)};
        if (panel->x.categories.count > 1) {
            trace.style = rows_style(drawing, slot->chart, panel, (size_t)point->x, trace.style);
        }
        Point placed = scale_clip(&layer->across, *point);
        if (isnan(placed.y.value)) {
            continue;
        }
        placed.x = row + lane_offset(series, point, columns) / pitch;
        LIST_PUSH(trace.points, placed);
        LIST_PUSH(layer->traces, trace);
        double x = layer_x(layer, placed.y.value);
        double y = layer_y(layer, placed.x);
        if (!isnan(previous) && columns.lane == 0) {
            LIST_PUSH(drawing->rules, (Rule){previous, y, x, y, RULE_THIN});
        }
        previous = x;
        if (placed.y.low > point->y.low) {
            drawing_arrowhead(drawing, layer->box.left, y, -1, 0, trace.style);
        }
        if (placed.y.high < point->y.high) {
            drawing_arrowhead(drawing, layer->box.left + layer->box.width, y, 1, 0, trace.style);
        }
    }
}

static void add_figures(Drawing *drawing, const Panel *panel, const Series *series, Box line,
                        Columns columns) {
    double y = line.top + line.height / 2;
    double left = line.left + line.width;
    double right = left + columns.figure * columns.count;
    Point last = series->points.count > 0 ? *LIST_LAST(series->points) : (Point){0};
    if (!points_have_values(series->points)) {
        const char *note = type_shorten(last.note ? last.note : "no data", FONT_NOTE,
                                        right + columns.notes - line.left - 4);
        LIST_PUSH(drawing->labels, (Label){line.left + 4, y, note, FONT_NOTE, ANCHOR_LEFT});
        return;
    }
    FOR_EACH (point, series->points) {
        const char *text = type_shorten(figure_text(panel, point), FONT_BODY, columns.figure - GAP);
        Label label = {right, y, text, FONT_BODY, ANCHOR_RIGHT};
        if (columns.count > 1) {
            label.x = left + columns.figure * (point->x + 1);
        } else {
            label.y += lane_offset(series, point, columns);
        }
        if (columns.count > 1 || columns.lane > 0 || point == LIST_LAST(series->points)) {
            LIST_PUSH(drawing->labels, label);
        }
    }
    if (last.note && !isnan(last.y.value)) {
        const char *note = type_shorten(last.note, FONT_NOTE, columns.notes - 6);
        LIST_PUSH(drawing->labels, (Label){right + 6, y, note, FONT_NOTE, ANCHOR_LEFT});
    }
}

// Each column of figures is headed by its category's name, or by its marker if that is too long.
static void add_column_heads(Drawing *drawing, const Slot *slot, Box plot, Columns columns) {
    const Panel *panel = slot->panel;
    TextList kinds = panel->x.categories;
    bool named =
        type_widest(kinds, FONT_NOTE) <= (columns.count > 1 ? columns.figure - 6 : plot.width);
    bool mixed = columns.count == 1 && columns.lane > 0;
    for (size_t i = 0; i < columns.count && kinds.count > 1 && !mixed; ++i) {
        size_t kind = kinds.count - columns.count + i;
        double right = plot.left + plot.width + columns.figure * (i + 1);
        Style style = rows_style(drawing, slot->chart, panel, kind, style_plain(INK_FAINT));
        if (named) {
            LIST_PUSH(drawing->labels,
                      (Label){right, plot.top - 8, kinds.items[kind], FONT_NOTE, ANCHOR_RIGHT});
        } else {
            drawing_key(drawing, right - KEY_WIDTH, plot.top - 8, style, false, true);
        }
    }
}

double rows_lay_out(Drawing *drawing, const Slot *slot) {
    const Panel *panel = slot->panel;
    Box room = slot->room;
    Columns columns = columns_of(slot);
    double rest = room.width - columns.figure * columns.count - columns.notes - GAP;
    double name_width = fmin(names_width(slot), rest * 0.58);
    TextList names = names_shown(panel, name_width);
    double pitch = row_pitch(slot, columns);
    double heads = panel->x.categories.count > 1 ? 16 : guides_height(panel->levels);
    double count = fmax(names.count, 1);
    Layer layer = {.box = {room.left + name_width + GAP, room.top + 2 + heads, rest - name_width,
                           pitch * count},
                   .across = values_scale(slot->chart, panel),
                   .up = {.low = count - 0.5, .high = -0.5}};
    bool bars = panel->shape == SHAPE_BARS && !layer.across.log;
    layer.script = bars ? "bars" : "rows";
    for (size_t row = 0; row < names.count; ++row) {
        const Series *series = &panel->series.items[row];
        Box line = {layer.box.left, layer.box.top + pitch * row, layer.box.width, pitch};
        double y = line.top + pitch / 2;
        LIST_PUSH(drawing->labels,
                  (Label){line.left - GAP, y, names.items[row], FONT_BODY, ANCHOR_RIGHT});
        if (!bars && points_have_values(series->points)) {
            LIST_PUSH(drawing->rules, (Rule){line.left, y, line.left + line.width, y, RULE_GRID});
        }
        add_figures(drawing, panel, series, line, columns);
        add_marks(drawing, &layer, slot, row, columns);
        TextList hover =
            LIST_MAP(TextList, point, series->points, point_describe(panel, series, point));
        Box whole = {room.left, line.top, room.width, pitch};
        LIST_PUSH(drawing->hovers, (Hover){whole, text_join(hover, "\n"), series_strategy(series)});
    }
    LIST_PUSH(drawing->layers, layer);
    add_column_heads(drawing, slot, layer.box, columns);
    upright_guides_add(drawing, &layer, panel->levels);
    return bottom_axis_add(drawing, slot, &layer);
}
