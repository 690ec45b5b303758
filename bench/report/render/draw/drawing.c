#include "report/render/draw/drawing.h"

#include <math.h>

const char *series_strategy(const Series *series) {
    return series->strategy ? series->strategy : series->name;
}

const char *series_mark(const Series *series) {
    return series->also.count == 0
               ? series_strategy(series)
               : text_format("%s\n%s", series_strategy(series), text_join(series->also, "\n"));
}

Style drawing_style(const Drawing *drawing, const Series *series) {
    const char *mark = series_mark(series);
    for (size_t i = 0; i < drawing->marks.count && !series->backdrop; ++i) {
        if (text_equal(drawing->marks.items[i], mark)) {
            return drawing->styles.items[i];
        }
    }
    return style_plain(INK_BACKDROP);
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

static bool drawing_is_free(const Drawing *drawing, Box box) {
    if (box.left < 2 || box.left + box.width > drawing->width - 2) {
        return false;
    }
    Box padded = {box.left - 3, box.top - 0.5, box.width + 6, box.height + 1};
    FOR_EACH (label, drawing->labels) {
        if (fabs(label->y - box.top) < box.height + 20 && boxes_overlap(padded, label_box(label))) {
            return false;
        }
    }
    return true;
}

bool drawing_try_label(Drawing *drawing, Label label) {
    bool free = drawing_is_free(drawing, label_box(&label));
    if (free) {
        LIST_PUSH(drawing->labels, label);
    }
    return free;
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
    Trace head = {.style = {style.color, DASH_SOLID, style.marker}};
    for (int side = -1; side <= 1; ++side) {
        double back = side == 0 ? 0 : 5;
        LIST_PUSH(head.points, (Point){.x = x - back * dx + 3.5 * side * dy,
                                       .y = exactly(y - back * dy + 3.5 * side * dx)});
    }
    LIST_PUSH(drawing->key_lines.traces, head);
}

// Moves a centred label just enough to keep it within `room`.
static double centre_within(double x, double width, Box room) {
    return fmax(room.left + width / 2, fmin(x, room.left + room.width - width / 2));
}

double drawing_bottom_axis(Drawing *drawing, Box plot, Guides ticks, const Scale *scale, Box room) {
    double bottom = plot.top + plot.height;
    Box tick_room = {room.left - 8, 0, room.width + 16, 0};
    FOR_EACH (tick, ticks) {
        double x = plot.left + plot.width * scale_share(scale, tick->at);
        LIST_PUSH(drawing->rules, (Rule){x, plot.top, x, bottom + 3, RULE_GRID});
        x = centre_within(x, type_width(tick->label, FONT_NOTE), tick_room);
        drawing_try_label(drawing, (Label){x, bottom + 12, tick->label, FONT_NOTE, ANCHOR_CENTER});
    }
    TextList title = type_wrap(scale_title(scale), FONT_NOTE, room.width, 3);
    double x = centre_within(plot.left + plot.width / 2, type_widest(title, FONT_NOTE), room);
    return drawing_lines(drawing, (Label){x, bottom + 21, NULL, FONT_NOTE, ANCHOR_CENTER}, title);
}

void drawing_upright_guides(Drawing *drawing, Box plot, const Scale *scale, Guides guides) {
    Extent extent = {0};
    FOR_EACH (guide, guides) {
        extent_add(&extent, exactly(guide->at));
    }
    FOR_EACH (guide, guides) {
        double share = scale_share(scale, guide->at);
        if (!(share >= 0 && share <= 1)) {
            continue;
        }
        double x = plot.left + plot.width * share;
        LIST_PUSH(drawing->rules, (Rule){x, plot.top, x, plot.top + plot.height, RULE_GUIDE});
        if (!guide->label) {
            continue;
        }
        // The first of several leans left, so that a close neighbour has room on the right.
        Anchor first = guides.count > 1 && guide->at == extent.least ? ANCHOR_RIGHT : ANCHOR_CENTER;
        const Anchor anchors[] = {first, ANCHOR_LEFT, ANCHOR_RIGHT};
        Label label = {x, plot.top - 8, type_shorten(guide->label, FONT_NOTE, 160), FONT_NOTE, 0};
        for (size_t i = 0; i < COUNT_OF(anchors); ++i) {
            label.anchor = anchors[i];
            label.x = x + 3 * (1 - (int)label.anchor);
            if (drawing_try_label(drawing, label)) {
                break;
            }
        }
        LIST_PUSH(drawing->hovers, (Hover){{x - 4, plot.top - 14, 8, 14}, guide->label, NULL});
    }
}

double guides_height(Guides guides) {
    FOR_EACH (guide, guides) {
        if (guide->label) {
            return 16;
        }
    }
    return 0;
}

const char *point_describe(const char *name, const Axis *axis, const Point *point) {
    if (point->note && isnan(point->y.value)) {
        return text_format("%s: %s", name, point->note);
    }
    return text_format("%s: %s%s%s", name, axis_show_interval(axis, point->y),
                       point->note ? ", " : "", point->note ? point->note : "");
}
