// Points, each named beside it, or further off at the end of a thin line. Points that touch share
// one label.
#include <math.h>

#include "report/render/draw/panels.h"

enum { DIRECTIONS = 12, RINGS = 14, MARKER_SIZE = 12, RIGHT_MARGIN = 30 };

typedef struct {
    double x, y;
    TextList names;
} Cluster;
typedef LIST_OF(Cluster) Clusters;

static bool covers_a_point(const Layer *layer, Box box, bool or_interval) {
    FOR_EACH (trace, layer->traces) {
        FOR_EACH (point, trace->points) {
            Box marker = {layer_x(layer, point->x) - MARKER_SIZE / 2.0,
                          layer_y(layer, point->y.value) - MARKER_SIZE / 2.0, MARKER_SIZE,
                          MARKER_SIZE};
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
           inner.left + inner.width <= outer.left + outer.width + RIGHT_MARGIN &&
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

static double distance_to(const Cluster *cluster, Box box) {
    return hypot(fmax(0, fmax(box.left - cluster->x, cluster->x - box.left - box.width)),
                 fmax(0, fmax(box.top - cluster->y, cluster->y - box.top - box.height)));
}

// A reader takes a label for that of the nearest point.
static bool could_mislead(Clusters clusters, const Cluster *own, Box box) {
    return LIST_FIND(other, clusters,
                     other != own && distance_to(other, box) < distance_to(own, box) + 3);
}

typedef enum { PLACE_CLEAR, PLACE_OVER_LINES, PLACE_ANYWHERE, PLACE_COUNT } Placing;

static bool place_names(Drawing *drawing, const Layer *layer, Clusters clusters, const Cluster *own,
                        Placing placing) {
    // Right and left first, then ever steeper.
    static const int order[DIRECTIONS] = {0, 6, 11, 1, 7, 5, 10, 2, 8, 4, 9, 3};
    TextList lines = own->names;
    double width = type_widest(lines, FONT_BODY);
    double height = lines.count * TYPEFACES[FONT_BODY].line_height;
    for (int place = 0; place < (placing == PLACE_CLEAR ? 2 : RINGS) * DIRECTIONS; ++place) {
        int ring = place / DIRECTIONS;
        double angle = order[place % DIRECTIONS] * 2 * M_PI / DIRECTIONS;
        double reach = 10 + 9 * ring;
        double x = own->x + cos(angle) * reach;
        double y = own->y + sin(angle) * reach;
        Anchor beside = cos(angle) > 0 ? ANCHOR_LEFT : ANCHOR_RIGHT;
        Anchor anchor = fabs(cos(angle)) > 0.1 ? beside : ANCHOR_CENTER;
        Box box = {x - width * anchor / 2, y - height * (1 - sin(angle)) / 2, width, height};
        Box clearance = {box.left - 2, box.top, box.width + 4, box.height};
        Rule leader = {own->x, own->y, x - 2 * cos(angle), y - 2 * sin(angle), RULE_THIN};
        bool fits = is_inside(box, layer->box) &&
                    !covers_a_point(layer, clearance, placing == PLACE_CLEAR) &&
                    !LIST_FIND(label, drawing->labels, boxes_overlap(clearance, label_box(label)));
        if (fits && (placing == PLACE_ANYWHERE ||
                     (!could_mislead(clusters, own, box) && !tangles(drawing, box, leader)))) {
            drawing_lines(drawing, (Label){x, box.top, NULL, FONT_BODY, anchor}, lines);
            LIST_PUSH(drawing->rules, leader);
            return true;
        }
    }
    return false;
}

static Clusters clusters_of(const Layer *layer, TextList names) {
    Clusters clusters = {0};
    for (size_t i = 0; i < names.count; ++i) {
        Points points = layer->traces.items[i].points;
        if (points.count == 0 || isnan(LIST_LAST(points)->y.value)) {
            continue;
        }
        double x = layer_x(layer, LIST_LAST(points)->x);
        double y = layer_y(layer, LIST_LAST(points)->y.value);
        Cluster *near =
            LIST_FIND(other, clusters, hypot(other->x - x, other->y - y) < MARKER_SIZE * 0.75);
        if (near) {
            LIST_PUSH(near->names, names.items[i]);
        } else {
            LIST_PUSH(clusters, (Cluster){.x = x, .y = y, .names = TEXTS(names.items[i])});
        }
    }
    return clusters;
}

double scatter_lay_out(Drawing *drawing, const Slot *slot) {
    const Panel *panel = slot->panel;
    double height =
        fmax(fmax(fmin(slot->room.width, README_WIDTH) * 0.45, 220), 18.0 * panel->series.count);
    double bottom = 0;
    Layer layer = plane_lay_out(drawing, slot, height * slot->stretch, RIGHT_MARGIN, &bottom);
    layer.script = "scatter";
    LIST_PUSH(drawing->layers, layer);
    Clusters clusters = clusters_of(&layer, names_shown(panel, layer.box.width * 0.45));
    FOR_EACH (cluster, clusters) {
        Placing placing = PLACE_CLEAR;
        while (placing < PLACE_COUNT && !place_names(drawing, &layer, clusters, cluster, placing)) {
            ++placing;
        }
    }
    plane_hover_points(drawing, &layer, panel);
    return bottom;
}
