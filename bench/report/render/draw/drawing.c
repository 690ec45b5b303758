#include "report/render/draw/drawing.h"

#include <assert.h>
#include <math.h>

const char *series_strategy(const Series *series) {
    return series->strategy ? series->strategy : series->name;
}

const char *series_mark(const Series *series) {
    return series->also.count == 0
               ? series_strategy(series)
               : text_format("%s\n%s", series_strategy(series), text_join(series->also, "\n"));
}

Style mark_style(const Drawing *drawing, const char *mark) {
    size_t index = text_list_index(drawing->marks, mark);
    assert(index < drawing->styles.count);
    Style style = drawing->styles.items[index];
    style.mark = index + 1;
    return style;
}

Style series_style(const Drawing *drawing, const Series *series) {
    return series->backdrop ? style_plain(INK_BACKDROP) : mark_style(drawing, series_mark(series));
}

Box label_box(const Label *label) {
    double width = type_width(label->text, label->font);
    double height = TYPEFACES[label->font].size;
    return (Box){label->x - width * label->anchor / 2, label->y - height / 2, width, height};
}

bool boxes_overlap(Box a, Box b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

bool drawing_try_label(Drawing *drawing, Label label) {
    Box box = label_box(&label);
    if (box.left < 2 || box.left + box.width > drawing->width - 2) {
        return false;
    }
    Box padded = {box.left - 3, box.top - 0.5, box.width + 6, box.height + 1};
    FOR_EACH (other, drawing->labels) {
        if (fabs(other->y - box.top) < box.height + 20 && boxes_overlap(padded, label_box(other))) {
            return false;
        }
    }
    LIST_PUSH(drawing->labels, label);
    return true;
}

double drawing_lines(Drawing *drawing, Label like, TextList lines) {
    double height = TYPEFACES[like.font].line_height;
    FOR_EACH (line, lines) {
        LIST_PUSH(drawing->labels,
                  (Label){like.x, like.y + height / 2, *line, like.font, like.anchor});
        like.y += height;
    }
    return like.y;
}

void drawing_key(Drawing *drawing, double left, double y, Style style, bool line, bool marker) {
    double right = left + KEY_WIDTH - 6;
    if (line) {
        Trace sample = {.style = style};
        LIST_PUSH(sample.points, (Point){.x = left, .y = exactly(y)});
        LIST_PUSH(sample.points, (Point){.x = right, .y = exactly(y)});
        LIST_PUSH(drawing->key_lines.traces, sample);
    }
    if (marker) {
        Trace sample = {.style = style};
        LIST_PUSH(sample.points,
                  (Point){.x = line ? (left + right) / 2 : right - 5, .y = exactly(y)});
        LIST_PUSH(drawing->key_markers.traces, sample);
    }
}

void drawing_arrowhead(Drawing *drawing, double x, double y, double dx, double dy, Style style) {
    Trace head = {.style = style};
    head.style.dash = DASH_SOLID;
    for (int side = -1; side <= 1; ++side) {
        double back = side == 0 ? 0 : 5;
        LIST_PUSH(head.points, (Point){.x = x - back * dx + 3.5 * side * dy,
                                       .y = exactly(y - back * dy + 3.5 * side * dx)});
    }
    LIST_PUSH(drawing->key_lines.traces, head);
}

double layer_x(const Layer *layer, double across) {
    return layer->box.left + layer->box.width * scale_share(&layer->across, across);
}

double layer_y(const Layer *layer, double up) {
    return layer->box.top + layer->box.height * (1 - scale_share(&layer->up, up));
}
