#include "report/render/draw/layout.h"

#include <math.h>

#include "report/render/draw/panels.h"

static const double MARGIN = 16, COLUMN_GAP = 26, ROW_GAP = 16;
static const double WIDEST = 1000;

static size_t column_count(const Chart *chart, double width) {
    double narrowest = 0;
    FOR_EACH (panel, chart->panels) {
        bool small = panel->shape == SHAPE_LINES && !lines_are_sparse(panel);
        double needed = small ? 220 : 300;
        // Names that would have to be shortened get the whole width first.
        if (panel_has_rows(panel)) {
            needed = fmax(needed, 2 * names_width(&(Slot){.chart = chart, .panel = panel}) + 90);
        }
        narrowest = fmax(narrowest, needed);
    }
    double fit = floor((width + COLUMN_GAP) / (narrowest + COLUMN_GAP));
    return (size_t)fmax(1, fmin(fit, fmin(chart->columns, chart->panels.count)));
}

static void choose_styles(Drawing *drawing, const Chart *chart) {
    LIST_APPEND(drawing->marks, chart->palette);
    FOR_EACH (panel, chart->panels) {
        FOR_EACH (series, panel->series) {
            text_list_add_once(&drawing->marks, series_strategy(series));
        }
    }
    drawing->styles = styles_for(drawing->marks, chart->palette.count, chart->colours);
    FOR_EACH (panel, chart->panels) {
        FOR_EACH (series, panel->series) {
            if (!text_list_has(drawing->marks, series_mark(series))) {
                LIST_PUSH(drawing->styles, mark_style(drawing, series_strategy(series)));
                LIST_PUSH(drawing->marks, series_mark(series));
            }
        }
    }
}

typedef struct {
    const char *name;
    Style style;
    bool line, marker;
} Key;
typedef LIST_OF(Key) Legend;

static void legend_add(Legend *legend, Key key) {
    if (!LIST_FIND(other, *legend, text_equal(other->name, key.name))) {
        LIST_PUSH(*legend, key);
    }
}

static Legend legend_of(const Drawing *drawing, const Chart *chart, bool direct_labels) {
    Legend legend = {0};
    FOR_EACH (panel, chart->panels) {
        size_t kinds = panel_has_rows(panel) ? panel->x.categories.count : 0;
        for (size_t i = 0; i < kinds && kinds > 1; ++i) {
            Style style = rows_style(drawing, chart, panel, i, style_plain(INK_FAINT));
            legend_add(&legend,
                       (Key){.name = panel->x.categories.items[i], .style = style, .marker = true});
        }
        FOR_EACH (series, panel->series) {
            if (panel->shape == SHAPE_LINES && !direct_labels &&
                !text_equal(series->name, panel->title)) {
                Key key = {.name = series->name, .line = true, .marker = lines_are_sparse(panel)};
                // A backdrop has its own colour in its own panel, and is grey in the others.
                key.style = mark_style(drawing, series_mark(series));
                legend_add(&legend, key);
                if (series->backdrop) {
                    key.style = series_style(drawing, series);
                    key.name = text_format("%s, behind the others", series->name);
                    legend_add(&legend, key);
                }
            }
        }
    }
    return legend;
}

static double add_legend(Drawing *drawing, Legend legend, Box room) {
    enum { LINE_HEIGHT = 19 };
    TextList names = LIST_MAP(TextList, key, legend, key->name);
    names = type_shorten_all(names, FONT_BODY, room.width - KEY_WIDTH);
    double left = room.left;
    double y = room.top + 14;
    for (size_t i = 0; i < legend.count; ++i) {
        double width = KEY_WIDTH + type_width(names.items[i], FONT_BODY);
        if (left > room.left && left + width > room.left + room.width) {
            left = room.left;
            y += LINE_HEIGHT;
        }
        Key key = legend.items[i];
        drawing_key(drawing, left, y, key.style, key.line, key.marker);
        LIST_PUSH(drawing->labels,
                  (Label){left + KEY_WIDTH, y, names.items[i], FONT_BODY, ANCHOR_LEFT});
        LIST_PUSH(drawing->hovers, (Hover){{left, y - 8, width, 16}, key.name, NULL});
        left += width + 14;
    }
    return names.count > 0 ? y + 8 : room.top;
}

static double add_text(Drawing *drawing, Box room, const char *text, Font font) {
    TextList lines = type_wrap(text ? text : "", font, room.width, font <= FONT_HEADING ? 4 : 10);
    return drawing_lines(drawing, (Label){room.left, room.top, NULL, font, ANCHOR_LEFT}, lines);
}

// The title of the upright axis, if several panels have the same; else null.
static const char *common_value_title(const Chart *chart) {
    const char *common = NULL;
    FOR_EACH (panel, chart->panels) {
        Scale scale = values_scale(chart, panel);
        bool upright = panel->shape == SHAPE_LINES || panel->shape == SHAPE_SCATTER;
        if (!upright || (common && !text_equal(common, scale_title(&scale)))) {
            return NULL;
        }
        common = scale_title(&scale);
    }
    return chart->panels.count > 2 && common && *common ? common : NULL;
}

static double add_panels(Drawing *drawing, Slot slot, Box room, size_t columns) {
    static double (*const lay_out[])(Drawing *, const Slot *) = {
        [SHAPE_ROWS] = rows_lay_out,       [SHAPE_BARS] = rows_lay_out,
        [SHAPE_LINES] = lines_lay_out,     [SHAPE_SCATTER] = scatter_lay_out,
        [SHAPE_HEATMAP] = heatmap_lay_out,
    };
    double width = (room.width - COLUMN_GAP * (columns - 1)) / columns;
    double bottom = room.top - 4;
    double top = bottom;
    for (size_t i = 0; i < slot.chart->panels.count; ++i) {
        size_t column = i % columns;
        top = column == 0 ? bottom + ROW_GAP : top;
        slot.panel = &slot.chart->panels.items[i];
        slot.room = (Box){room.left + (width + COLUMN_GAP) * column, top, width, 0};
        slot.room.top = add_text(drawing, slot.room, slot.panel->title, FONT_HEADING);
        bottom = fmax(bottom, lay_out[slot.panel->shape](drawing, &slot));
    }
    return bottom;
}

static Drawing lay_out(const Chart *chart, double width, double stretch) {
    Drawing drawing = {.width = width};
    choose_styles(&drawing, chart);
    Box room = {MARGIN, MARGIN - 2, width - 2 * MARGIN, 0};
    size_t columns = column_count(chart, room.width);
    const char *value_title = common_value_title(chart);
    Slot slot = {.chart = chart,
                 .stretch = stretch,
                 .direct_labels = columns == 1 && width >= 560,
                 .value_titled = value_title};
    room.top = add_text(&drawing, room, chart->title, FONT_TITLE) + 2;
    room.top = add_text(&drawing, room, chart->subtitle, FONT_NOTE);
    if (value_title) {
        room.top =
            add_text(&drawing, room, text_format("Vertical axes: %s.", value_title), FONT_NOTE);
    }
    room.top = add_legend(&drawing, legend_of(&drawing, chart, slot.direct_labels), room);
    room.top = add_panels(&drawing, slot, room, columns) + (chart->caption ? 12 : 0);
    drawing.height = ceil(add_text(&drawing, room, chart->caption, FONT_CAPTION) + MARGIN - 4);
    return drawing;
}

Drawing layout_natural(const Chart *chart, double width) {
    return lay_out(chart, fmax(PHONE_WIDTH, fmin(width, WIDEST)), 1);
}

static double height_at(const Chart *chart, double width, double stretch) {
    MemoryMark mark = memory_mark();
    double height = lay_out(chart, width, stretch).height;
    memory_free_since(mark);
    return height;
}

// Lines can be drawn flatter than anything that has a row of text for each value.
static double least_stretch(const Chart *chart) {
    if (LIST_FIND(panel, chart->panels, panel->shape != SHAPE_LINES)) {
        return 0.75;
    }
    return chart->panels.count == 1 ? 0.35 : 0.6;
}

Drawing layout_fitted(const Chart *chart, double width, double height) {
    double aspect = height / width;
    double fits = least_stretch(chart);
    width = fmax(PHONE_WIDTH, fmin(width, WIDEST));
    for (int step = 0; step < 200 && height_at(chart, width, fits) > width * aspect; ++step) {
        width = ceil(width * 1.04);
    }
    double too_much = 8;
    for (int step = 0; step < 12; ++step) {
        double middle = (fits + too_much) / 2;
        if (height_at(chart, width, middle) <= width * aspect) {
            fits = middle;
        } else {
            too_much = middle;
        }
    }
    Drawing drawing = lay_out(chart, width, fits);
    drawing.height = fmax(drawing.height, width * aspect);
    return drawing;
}
