// Points, each named beside it, or further off at the end of a thin line.
#include <math.h>

#include "report/render/draw/panels.h"

enum { DIRECTIONS = 12, RINGS = 14 };

static bool covers_a_point(const Layer *layer, Box box, bool or_interval) {
    FOR_EACH (trace, layer->traces) {
        FOR_EACH (point, trace->points) {
            Box marker = {layer_x(layer, point->x) - 6, layer_y(layer, point->y.value) - 6, 12, 12};
            double top = layer_y(layer, point->y.high);
            Box interval = {marker.left + 5, top, 2, layer_y(layer, point->y.low) - top};
            if (boxes_overlap(box, marker) || (or_interval && boxes_overlap(box, interval))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_inside(Box inner, Box outer) {
    return inner.left >= outer.left && inner.top >= outer.top - 4 &&
           inner.left + inner.width <= outer.left + outer.width + 4 &&
           inner.top + inner.height <= outer.top + outer.height;
}

static bool rule_crosses(Rule rule, Box box) {
    enum { STEPS = 24 };
    for (int step = 0; step <= STEPS; ++step) {
        Box spot = {rule.x1 + (rule.x2 - rule.x1) * step / STEPS,
                    rule.y1 + (rule.y2 - rule.y1) * step / STEPS, 0.1, 0.1};
        if (boxes_overlap(spot, box)) {
            return true;
        }
    }
    return false;
}

// Whether the new label or its leader would cross an earlier leader or label.
static bool tangles(const Drawing *drawing, Box box, Rule leader) {
    return LIST_FIND(rule, drawing->rules, rule->kind == RULE_THIN && rule_crosses(*rule, box)) ||
           LIST_FIND(label, drawing->labels,
                     fabs(label->y - leader.y1) < 200 && rule_crosses(leader, label_box(label)));
}

static bool place_name(Drawing *drawing, const Layer *layer, const Point *point, const char *name,
                       bool may_tangle) {
    // Right and left first, then ever steeper.
    static const int order[DIRECTIONS] = {0, 6, 11, 1, 7, 5, 10, 2, 8, 4, 9, 3};
    double x = layer_x(layer, point->x);
    double y = layer_y(layer, point->y.value);
    for (int place = 0; place < RINGS * DIRECTIONS; ++place) {
        int ring = place / DIRECTIONS;
        double angle = order[place % DIRECTIONS] * 2 * M_PI / DIRECTIONS;
        double reach = 10 + 11 * ring;
        Rule leader = {x, y, x + cos(angle) * (reach - 2), y + sin(angle) * (reach - 2), RULE_THIN};
        Anchor beside = cos(angle) > 0 ? ANCHOR_LEFT : ANCHOR_RIGHT;
        Anchor anchor = fabs(cos(angle)) > 0.1 ? beside : ANCHOR_CENTER;
        Label label = {x + cos(angle) * reach, y + sin(angle) * (reach + 5), name, FONT_BODY,
                       anchor};
        Box box = label_box(&label);
        // Next to another's marker, a name with no leader could be taken for that one's.
        Box clearance = {box.left - 2, box.top - 1, box.width + 4, box.height + 2};
        if (is_inside(box, layer->box) && !covers_a_point(layer, clearance, !may_tangle) &&
            (may_tangle || !tangles(drawing, box, leader)) && drawing_try_label(drawing, label)) {
            LIST_PUSH(drawing->rules, leader);
            return true;
        }
    }
    return false;
}

double scatter_lay_out(Drawing *drawing, const Slot *slot) {
    const Panel *panel = slot->panel;
    double height =
        fmax(fmax(fmin(slot->room.width, README_WIDTH) * 0.45, 220), 18.0 * panel->series.count);
    double bottom = 0;
    Layer layer = plane_lay_out(drawing, slot, height * slot->stretch, 4, &bottom);
    layer.script = "scatter";
    LIST_PUSH(drawing->layers, layer);
    TextList names = names_shown(panel, layer.box.width * 0.45);
    for (size_t i = 0; i < names.count; ++i) {
        const Points *points = &layer.traces.items[i].points;
        if (points->count > 0 && !isnan(LIST_LAST(*points)->y.value) &&
            !place_name(drawing, &layer, LIST_LAST(*points), names.items[i], false)) {
            place_name(drawing, &layer, LIST_LAST(*points), names.items[i], true);
        }
    }
    plane_hover_points(drawing, &layer, panel);
    return bottom;
}
