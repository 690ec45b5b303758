#include "report/render/draw/panels.h"

#include <math.h>
#include <strings.h>

enum { FEW_POSITIONS = 12 };

static Extent values_extent(const Chart *chart, const Panel *panel) {
    Extent extent = {0};
    FOR_EACH (other, chart->panels) {
        if (other == panel || chart->shared_scale) {
            extent_add_values(&extent, other);
        }
    }
    return extent;
}

// Panels of one quantity are all logarithmic if one is: a mixture would be misread.
Scale values_scale(const Chart *chart, const Panel *panel) {
    Axis axis = panel->y;
    FOR_EACH (other, chart->panels) {
        if (axis.scale == SCALE_AUTO && !chart->shared_scale && other != panel &&
            text_equal(other->y.label, axis.label) &&
            is_logarithmic(&other->y, values_extent(chart, other))) {
            axis.scale = SCALE_LOG;
        }
    }
    bool scatter = panel->shape == SHAPE_SCATTER;
    bool from_zero = panel->shape == SHAPE_BARS || (!scatter && axis.unit != UNIT_RATIO);
    return scale_for(axis, values_extent(chart, panel), from_zero, scatter ? 0.12 : 0.05);
}

// Without the quantity's name, where the panel's heading has just said it.
static const char *value_title(const Panel *panel, Scale scale) {
    if (panel->title && panel->y.label && strcasecmp(panel->title, panel->y.label) == 0) {
        scale.axis.label = NULL;
    }
    return scale_title(&scale);
}

static TextList names_of(const Panel *panel) {
    return LIST_MAP(TextList, series, panel->series, series->name);
}

double names_width(const Slot *slot) {
    double widest = 0;
    FOR_EACH (panel, slot->chart->panels) {
        if (panel->shape == slot->panel->shape) {
            widest = fmax(widest, type_widest(names_of(panel), FONT_BODY));
        }
    }
    return widest;
}

TextList names_shown(const Panel *panel, double width) {
    return type_shorten_all(names_of(panel), FONT_BODY, width);
}

const char *point_describe(const Panel *panel, const Series *series, const Point *point) {
    const char *name = series->name;
    if (panel->shape == SHAPE_LINES || panel->shape == SHAPE_SCATTER) {
        name = text_format("%s at %s", name, axis_show(&panel->x, point->x));
    } else if (panel->shape == SHAPE_HEATMAP || panel->x.categories.count > 1) {
        name = text_format("%s, %s", name, axis_show(&panel->x, point->x));
    }
    if (point->note && isnan(point->y.value)) {
        return text_format("%s: %s", name, point->note);
    }
    // A cell shows its note already.
    const char *note =
        point->note && panel->shape != SHAPE_HEATMAP ? text_format(", %s", point->note) : "";
    return text_format("%s: %s%s", name, axis_show_interval(&panel->y, point->y), note);
}

// The different values of x, in order; none if there are many.
static Samples few_positions(const Panel *panel) {
    Samples positions = {0};
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            if (positions.count <= FEW_POSITIONS && isfinite(point->x) &&
                !LIST_FIND(x, positions, *x == point->x)) {
                LIST_PUSH(positions, point->x);
            }
        }
    }
    return positions.count <= FEW_POSITIONS ? LIST_SORTED(x, positions, *x) : (Samples){0};
}

static Scale positions_scale(const Panel *panel) {
    Extent extent = {0};
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            extent_add(&extent, exactly(point->x));
        }
    }
    double margin = panel->shape == SHAPE_SCATTER ? 0.12 : lines_are_sparse(panel) ? 0.04 : 0.004;
    return scale_for(panel->x, extent, false, margin);
}

double centre_within(double x, double width, Box room) {
    return fmax(room.left + width / 2, fmin(x, room.left + room.width - width / 2));
}

double bottom_axis_add(Drawing *drawing, const Slot *slot, const Layer *layer) {
    Box plot = layer->box;
    Box room = slot->room;
    Guides ticks = {0};
    if (slot->panel->shape == SHAPE_LINES && !slot->panel->x.dates) {
        ticks = scale_ticks_at(&layer->across, few_positions(slot->panel), plot.width);
    }
    if (ticks.count == 0) {
        ticks = scale_ticks(&layer->across, plot.width, true);
    }
    double bottom = plot.top + plot.height;
    Box tick_room = {.left = room.left - 8, .width = room.width + 16};
    FOR_EACH (tick, ticks) {
        double x = layer_x(layer, tick->at);
        LIST_PUSH(drawing->rules, (Rule){x, plot.top, x, bottom + 3, RULE_GRID});
        x = centre_within(x, type_width(tick->label, FONT_NOTE), tick_room);
        drawing_try_label(drawing, (Label){x, bottom + 12, tick->label, FONT_NOTE, ANCHOR_CENTER});
    }
    TextList title = type_wrap(scale_title(&layer->across), FONT_NOTE, room.width, 3);
    double x = centre_within(plot.left + plot.width / 2, type_widest(title, FONT_NOTE), room);
    return drawing_lines(drawing, (Label){x, bottom + 21, NULL, FONT_NOTE, ANCHOR_CENTER}, title);
}

void upright_guides_add(Drawing *drawing, const Layer *layer, Guides guides) {
    Box plot = layer->box;
    double leftmost = INFINITY;
    FOR_EACH (guide, guides) {
        leftmost = fmin(leftmost, guide->at);
    }
    FOR_EACH (guide, guides) {
        if (!scale_holds(&layer->across, guide->at)) {
            continue;
        }
        double x = layer_x(layer, guide->at);
        LIST_PUSH(drawing->rules, (Rule){x, plot.top, x, plot.top + plot.height, RULE_GUIDE});
        if (!guide->label) {
            continue;
        }
        // The first of several leans left, so that a close neighbour has room on the right.
        Anchor first = guides.count > 1 && guide->at == leftmost ? ANCHOR_RIGHT : ANCHOR_CENTER;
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
    return LIST_FIND(guide, guides, guide->label) ? 16 : 0;
}

static void add_left_axis(Drawing *drawing, const Layer *layer, Guides ticks, Guides levels) {
    double left = layer->box.left;
    double right = left + layer->box.width;
    FOR_EACH (tick, ticks) {
        double y = layer_y(layer, tick->at);
        LIST_PUSH(drawing->rules, (Rule){left - 3, y, right, y, RULE_GRID});
        drawing_try_label(drawing, (Label){left - 7, y, tick->label, FONT_NOTE, ANCHOR_RIGHT});
    }
    FOR_EACH (level, levels) {
        double y = layer_y(layer, level->at);
        if (!isfinite(y)) {
            continue;
        }
        LIST_PUSH(drawing->rules, (Rule){left, y, right, y, RULE_GUIDE});
        const char *text = type_shorten(level->label ? level->label : "", FONT_NOTE, 160);
        Label label = {left + 4, y - 8, text, FONT_NOTE, ANCHOR_LEFT};
        if (*text && !drawing_try_label(drawing, label)) {
            label.y = y + 9;
            drawing_try_label(drawing, label);
        }
    }
}

// The points that have a place in the layer; the rest become gaps.
static Trace trace_of(Drawing *drawing, const Layer *layer, const Series *series, Points points) {
    Trace trace = {.style = series_style(drawing, series)};
    FOR_EACH (point, points) {
        if (!scale_holds(&layer->across, point->x)) {
            continue;
        }
        Point placed = scale_clip(&layer->up, *point);
        LIST_PUSH(trace.points, placed);
        double x = layer_x(layer, point->x);
        if (points.count <= MAX_MARKED_POINTS && placed.y.high < point->y.high) {
            drawing_arrowhead(drawing, x, layer->box.top, 0, -1, trace.style);
        }
        if (points.count <= MAX_MARKED_POINTS && placed.y.low > point->y.low) {
            drawing_arrowhead(drawing, x, layer->box.top + layer->box.height, 0, 1, trace.style);
        }
    }
    return trace;
}

Layer plane_lay_out(Drawing *drawing, const Slot *slot, double height, double right_margin,
                    double *bottom) {
    const Panel *panel = slot->panel;
    Box room = slot->room;
    Layer layer = {.across = positions_scale(panel), .up = values_scale(slot->chart, panel)};
    double top = room.top;
    if (!slot->value_titled) {
        top = drawing_lines(drawing, (Label){room.left, top, NULL, FONT_NOTE, ANCHOR_LEFT},
                            type_wrap(value_title(panel, layer.up), FONT_NOTE, room.width, 3));
    }
    Guides up = scale_ticks(&layer.up, height, false);
    double gutter = 44;
    FOR_EACH (tick, up) {
        gutter = fmax(gutter, type_width(tick->label, FONT_NOTE));
    }
    gutter += 8;
    layer.box = (Box){room.left + gutter, top + 8 + guides_height(panel->markers),
                      room.width - gutter - right_margin, height};
    *bottom = bottom_axis_add(drawing, slot, &layer);
    add_left_axis(drawing, &layer, up, panel->levels);
    upright_guides_add(drawing, &layer, panel->markers);
    FOR_EACH (series, panel->series) {
        Points points = series->points;
        if (panel->shape == SHAPE_LINES) {
            points = points_thin(points, (size_t)(layer.box.width / 2));
        }
        LIST_PUSH(layer.traces, trace_of(drawing, &layer, series, points));
    }
    return layer;
}

void plane_hover_points(Drawing *drawing, const Layer *layer, const Panel *panel) {
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            Box box = {layer_x(layer, point->x) - 7, layer_y(layer, point->y.value) - 7, 14, 14};
            if (isfinite(box.left + box.top)) {
                LIST_PUSH(drawing->hovers,
                          (Hover){box, point_describe(panel, series, point), NULL});
            }
        }
    }
}
