// Lines, each named at its end where there is room.
#include <math.h>
#include <string.h>

#include "report/render/draw/panels.h"

enum { STRIP_WIDTH = 16, LEADER_WIDTH = 16 };

bool lines_are_sparse(const Panel *panel) {
    return !LIST_FIND(series, panel->series, series->points.count > MAX_MARKED_POINTS);
}

typedef struct {
    const Series *series;
    TextList lines;
    double end_x, end_y; // of the line; NaN if it has no point
    double top, height;
} EndLabel;
typedef LIST_OF(EndLabel) EndLabels;

static EndLabels end_labels(const Panel *panel, double width) {
    TextList names = names_shown(panel, width);
    EndLabels labels = {0};
    for (size_t i = 0; i < names.count; ++i) {
        const Series *series = &panel->series.items[i];
        bool is_list = strstr(series->name, ", ");
        TextList lines = strchr(series->name, ' ')
                             ? type_wrap(series->name, FONT_BODY, width, is_list ? 8 : 3)
                             : TEXTS(names.items[i]);
        LIST_PUSH(labels, (EndLabel){series, lines, NAN, NAN, 0,
                                     lines.count * TYPEFACES[FONT_BODY].line_height});
    }
    return labels;
}

// The labels are sorted from the top. Moves each as little as it can from its line's end.
static void spread(EndLabels labels, Box plot) {
    EndLabel *items = labels.items;
    for (size_t pass = 0; pass < 100; ++pass) {
        for (size_t i = 1; i < labels.count; ++i) {
            double overlap = fmax(0, items[i - 1].top + items[i - 1].height - items[i].top);
            items[i - 1].top -= overlap / 2;
            items[i].top += overlap / 2;
        }
    }
    double limit = plot.top - 6;
    FOR_EACH (label, labels) {
        label->top = fmax(label->top, limit);
        limit = label->top + label->height;
    }
    limit = plot.top + plot.height + 6;
    for (size_t i = labels.count; i-- > 0;) {
        limit = items[i].top = fmin(items[i].top, limit - items[i].height);
    }
}

static void add_end_labels(Drawing *drawing, const Layer *layer, EndLabels labels, bool markers) {
    double half_line = TYPEFACES[FONT_BODY].line_height / 2;
    double right = layer->box.left + layer->box.width;
    FOR_EACH (label, labels) {
        FOR_EACH (point, label->series->points) {
            if (isfinite(point->x + point->y.value)) {
                label->end_x = layer_x(layer, point->x);
                label->end_y = layer_y(layer, point->y.value);
            }
        }
        label->top = fmin(label->end_y, layer->box.top + layer->box.height) - half_line;
    }
    labels = LIST_SORTED(label, labels, label->top);
    spread(labels, layer->box);
    FOR_EACH (label, labels) {
        double y = label->top + half_line;
        double left = right + LEADER_WIDTH;
        if (label->end_x > right - layer->box.width / 10) {
            LIST_PUSH(drawing->rules, (Rule){right + 2, label->end_y, left - 3, y, RULE_THIN});
        }
        drawing_key(drawing, left, y, series_style(drawing, label->series), true, markers);
        drawing_lines(drawing, (Label){left + KEY_WIDTH, label->top, NULL, FONT_BODY, ANCHOR_LEFT},
                      label->lines);
        Box box = {left, label->top, KEY_WIDTH + type_widest(label->lines, FONT_BODY),
                   label->height};
        LIST_PUSH(drawing->hovers, (Hover){box, label->series->name, NULL});
    }
}

// Upright strips, each telling every line's highest point within it.
static void hover_strips(Drawing *drawing, const Layer *layer, const Panel *panel) {
    size_t strips = (size_t)ceil(layer->box.width / STRIP_WIDTH);
    double width = layer->box.width / strips;
    TextList *lines = NEW(TextList, strips);
    FOR_EACH (series, panel->series) {
        const Point **highest = NEW(const Point *, strips);
        FOR_EACH (point, series->points) {
            double place = (layer_x(layer, point->x) - layer->box.left) / width;
            if (place >= 0 && place < strips && !isnan(point->y.value)) {
                const Point **best = &highest[(size_t)place];
                *best = !*best || point->y.value > (*best)->y.value ? point : *best;
            }
        }
        for (size_t i = 0; i < strips; ++i) {
            if (highest[i]) {
                LIST_PUSH(lines[i], point_describe(panel, series, highest[i]));
            }
        }
    }
    for (size_t i = 0; i < strips; ++i) {
        Box box = {layer->box.left + width * i, layer->box.top, width, layer->box.height};
        if (lines[i].count > 0) {
            LIST_PUSH(drawing->hovers, (Hover){box, text_join(lines[i], "\n"), NULL});
        }
    }
}

// Each once, above its highest point. Lower in the plot, other lines would run through them.
static void add_notes(Drawing *drawing, const Layer *layer, const Series *series) {
    Box plot = layer->box;
    TextList said = {0};
    Points noted = LIST_FILTER(point, series->points, point->note && !series->backdrop);
    noted = LIST_SORTED(point, noted, -point->y.value);
    FOR_EACH (point, noted) {
        double y = layer_y(layer, point->y.value);
        if (!text_list_has(said, point->note) && y < plot.top + plot.height / 2) {
            LIST_PUSH(said, point->note);
            double x =
                centre_within(layer_x(layer, point->x), type_width(point->note, FONT_NOTE), plot);
            drawing_try_label(drawing, (Label){x, y - 8, point->note, FONT_NOTE, ANCHOR_CENTER});
        }
    }
}

double lines_lay_out(Drawing *drawing, const Slot *slot) {
    const Panel *panel = slot->panel;
    bool sparse = lines_are_sparse(panel);
    double name_width = fmin(names_width(slot), slot->room.width * (sparse ? 0.28 : 0.2));
    EndLabels labels = slot->direct_labels ? end_labels(panel, name_width) : (EndLabels){0};
    double share = slot->chart->panels.count == 1 ? 0.38 : 0.2;
    double height =
        fmax(fmin(slot->room.width, README_WIDTH) * share, sparse ? 170 : 100) * slot->stretch;
    double stacked = 0;
    FOR_EACH (label, labels) {
        stacked += label->height;
    }
    double margin = slot->direct_labels ? LEADER_WIDTH + KEY_WIDTH + name_width : 4;
    double bottom = 0;
    Layer layer = plane_lay_out(drawing, slot, fmax(height, stacked), margin, &bottom);
    layer.script = sparse ? "lines" : "series";
    LIST_PUSH(drawing->layers, layer);
    add_end_labels(drawing, &layer, labels, sparse);
    if (sparse) {
        plane_hover_points(drawing, &layer, panel);
        return bottom;
    }
    FOR_EACH (series, panel->series) {
        add_notes(drawing, &layer, series);
    }
    hover_strips(drawing, &layer, panel);
    return bottom;
}
