#include "report/render/draw/panels.h"

#include <math.h>
#include <strings.h>

enum { FEW_POSITIONS = 12 };

static Scale own_scale(const Chart *chart, const Panel *panel, bool force_log) {
    Extent extent = {0};
    FOR_EACH (other, chart->panels) {
        if (other == panel || chart->shared_scale) {
            extent_add_values(&extent, other);
        }
    }
    bool scatter = panel->shape == SHAPE_SCATTER;
    bool from_zero = panel->shape == SHAPE_BARS || (!scatter && panel->y.unit != UNIT_RATIO);
    Axis axis = panel->y;
    axis.scale = force_log ? SCALE_LOG : axis.scale;
    Scale scale = scale_for(&axis, extent, from_zero, scatter ? 0.12 : 0.05);
    scale.axis = &panel->y;
    return scale;
}

// Panels of one quantity are all logarithmic if one is: a mixture would be misread.
Scale values_scale(const Chart *chart, const Panel *panel) {
    bool log = false;
    FOR_EACH (other, chart->panels) {
        log = log ||
              (!chart->shared_scale && panel->y.scale == SCALE_AUTO && other != panel &&
               text_equal(other->y.label, panel->y.label) && own_scale(chart, other, false).log);
    }
    return own_scale(chart, panel, log);
}

// Without the quantity's name, where the panel's heading has just said it.
static const char *value_title(const Panel *panel, Scale scale) {
    Axis axis = panel->y;
    if (panel->title && axis.label && strcasecmp(panel->title, axis.label) == 0) {
        axis.label = NULL;
    }
    scale.axis = &axis;
    return scale_title(&scale);
}

static TextList names_of(const Panel *panel) {
    TextList names = {0};
    FOR_EACH (series, panel->series) {
        LIST_PUSH(names, series->name);
    }
    return names;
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

// The different values of x, in order; none if there are many.
static Samples few_positions(const Panel *panel) {
    Samples positions = {0};
    for (double last = -INFINITY; positions.count <= FEW_POSITIONS;) {
        double next = INFINITY;
        FOR_EACH (series, panel->series) {
            FOR_EACH (point, series->points) {
                next = point->x > last ? fmin(next, point->x) : next;
            }
        }
        if (isinf(next)) {
            return positions;
        }
        LIST_PUSH(positions, last = next);
    }
    return (Samples){0};
}

static Scale positions_scale(const Panel *panel) {
    Extent extent = {0};
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            extent_add(&extent, exactly(point->x));
        }
    }
    double margin = panel->shape == SHAPE_SCATTER ? 0.12 : lines_are_sparse(panel) ? 0.04 : 0.004;
    return scale_for(&panel->x, extent, false, margin);
}

double plane_x(const Layer *layer, double x) {
    return layer->box.left + layer->box.width * scale_share(&layer->across, x);
}

double plane_y(const Layer *layer, double y) {
    return layer->box.top + layer->box.height * (1 - scale_share(&layer->up, y));
}

static void add_left_axis(Drawing *drawing, const Layer *layer, Guides ticks, Guides levels) {
    double left = layer->box.left;
    double right = left + layer->box.width;
    FOR_EACH (tick, ticks) {
        double y = plane_y(layer, tick->at);
        LIST_PUSH(drawing->rules, (Rule){left - 3, y, right, y, RULE_GRID});
        drawing_try_label(drawing, (Label){left - 7, y, tick->label, FONT_NOTE, ANCHOR_RIGHT});
    }
    FOR_EACH (level, levels) {
        double y = plane_y(layer, level->at);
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
    Guides across = {0};
    if (panel->shape == SHAPE_LINES && !panel->x.dates) {
        across = scale_ticks_at(&layer.across, few_positions(panel), layer.box.width);
    }
    if (across.count == 0) {
        across = scale_ticks(&layer.across, layer.box.width, true);
    }
    *bottom = drawing_bottom_axis(drawing, layer.box, across, &layer.across, room);
    add_left_axis(drawing, &layer, up, panel->levels);
    drawing_upright_guides(drawing, layer.box, &layer.across, panel->markers);
    return layer;
}

Trace plane_trace(Drawing *drawing, const Layer *layer, const Series *series, Points points) {
    Trace trace = {.style = drawing_style(drawing, series)};
    FOR_EACH (point, points) {
        if (!(point->x >= layer->across.low && point->x <= layer->across.high)) {
            continue;
        }
        Point placed = scale_clip(&layer->up, *point);
        LIST_PUSH(trace.points, placed);
        double x = plane_x(layer, point->x);
        if (points.count <= MAX_MARKED_POINTS && placed.y.high < point->y.high) {
            drawing_arrowhead(drawing, x, layer->box.top, 0, -1, trace.style);
        }
        if (points.count <= MAX_MARKED_POINTS && placed.y.low > point->y.low) {
            drawing_arrowhead(drawing, x, layer->box.top + layer->box.height, 0, 1, trace.style);
        }
    }
    return trace;
}

void plane_hover_points(Drawing *drawing, const Layer *layer, const Panel *panel) {
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            Box box = {plane_x(layer, point->x) - 7, plane_y(layer, point->y.value) - 7, 14, 14};
            const char *name =
                text_format("%s at %s", series->name, axis_show(&panel->x, point->x));
            if (isfinite(box.left + box.top)) {
                LIST_PUSH(drawing->hovers,
                          (Hover){box, point_describe(name, &panel->y, point), NULL});
            }
        }
    }
}
