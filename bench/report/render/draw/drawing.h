// A chart laid out: everything in it has its place, in pixels from the top left.
#ifndef REPORT_RENDER_DRAW_DRAWING_H
#define REPORT_RENDER_DRAW_DRAWING_H

#include "report/render/draw/scale.h"
#include "report/render/draw/type.h"

typedef struct {
    double left, top, width, height;
} Box;

typedef enum { ANCHOR_LEFT, ANCHOR_CENTER, ANCHOR_RIGHT, ANCHOR_COUNT } Anchor;

// One line of text; `y` is its middle.
typedef struct {
    double x, y;
    const char *text;
    Font font;
    Anchor anchor;
} Label;

typedef enum { RULE_GRID, RULE_THIN, RULE_GUIDE, RULE_COUNT } RuleKind;

typedef struct {
    double x1, y1, x2, y2;
    RuleKind kind;
} Rule;

typedef struct {
    Style style;
    Points points;
} Trace;

// Values that one of the scripts in scripts/charts plots into a box.
typedef struct {
    const char *script;
    Box box;
    Scale across, up;
    LIST_OF(Trace) traces;
} Layer;

// What the page says when the pointer is here.
typedef struct {
    Box box;
    const char *text;
    const char *strategy; // if the whole box is about one; or null
} Hover;

typedef struct {
    double width, height;
    TextList marks; // see series_mark
    Styles styles;  // one for each of those
    LIST_OF(Rule) rules;
    LIST_OF(Layer) layers;
    LIST_OF(Label) labels;
    LIST_OF(Hover) hovers;
    Layer key_lines, key_markers; // samples beside names, in pixels
} Drawing;

enum { README_WIDTH = 820, PHONE_WIDTH = 380, KEY_WIDTH = 30 };

const char *series_strategy(const Series *series);
// What the page's filter knows a series by: its strategies, one on each line.
const char *series_mark(const Series *series);
Style mark_style(const Drawing *drawing, const char *mark);
Style series_style(const Drawing *drawing, const Series *series);

Box label_box(const Label *label);
bool boxes_overlap(Box a, Box b);
// Adds the label only where it is inside the drawing and clear of every other.
bool drawing_try_label(Drawing *drawing, Label label);
// Adds `lines` downwards, in the manner of `like`, whose y is their top. Returns their bottom.
double drawing_lines(Drawing *drawing, Label like, TextList lines);
// A sample of a style, KEY_WIDTH wide with the gap after it.
void drawing_key(Drawing *drawing, double left, double y, Style style, bool line, bool marker);
// Says that an interval runs on past the edge, in the direction (dx, dy).
void drawing_arrowhead(Drawing *drawing, double x, double y, double dx, double dy, Style style);

// In pixels.
double layer_x(const Layer *layer, double across);
double layer_y(const Layer *layer, double up);

#endif
