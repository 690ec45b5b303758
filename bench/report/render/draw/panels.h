// Lays out one panel of each shape, below its title. Each returns the bottom of what it added.
#ifndef REPORT_RENDER_DRAW_PANELS_H
#define REPORT_RENDER_DRAW_PANELS_H

#include "report/render/draw/drawing.h"

enum { MAX_MARKED_POINTS = 40 };

typedef struct {
    const Chart *chart;
    const Panel *panel;
    Box room;           // its height is not set
    double stretch;     // of the height of what is plotted; 1 is natural
    bool direct_labels; // lines are named at their ends, and not in a legend
    bool value_titled;  // the title of the upright axis stands once above all panels
} Slot;

double rows_lay_out(Drawing *drawing, const Slot *slot);
double lines_lay_out(Drawing *drawing, const Slot *slot);
double scatter_lay_out(Drawing *drawing, const Slot *slot);
double heatmap_lay_out(Drawing *drawing, const Slot *slot);

// For a row's point of this category: the palette's style, or `style` with a marker of its own.
Style rows_style(const Drawing *drawing, const Chart *chart, const Panel *panel, size_t category,
                 Style style);
// Whether a panel's lines have few enough points to mark each.
bool lines_are_sparse(const Panel *panel);

// The scale of the panel's values.
Scale values_scale(const Chart *chart, const Panel *panel);
// The width of the longest series' name among the chart's panels of this one's shape.
double names_width(const Slot *slot);
// The series' names, shortened to `width`.
TextList names_shown(const Panel *panel, double width);

// "name at 8: 4.1 µs (3.9 µs to 4.3 µs), note".
const char *point_describe(const Panel *panel, const Series *series, const Point *point);

// Moves a centred label just enough to keep it within `room`.
double centre_within(double x, double width, Box room);
// Grid lines up the layer, with ticks and a title below it. Returns the bottom of those.
double bottom_axis_add(Drawing *drawing, const Slot *slot, const Layer *layer);
// Dashed lines up the layer, labelled above it; and the room that those labels need.
void upright_guides_add(Drawing *drawing, const Layer *layer, Guides guides);
double guides_height(Guides guides);

// For lines and scatter: both axes, and every series' trace. `bottom` is where the panel ends.
Layer plane_lay_out(Drawing *drawing, const Slot *slot, double height, double right_margin,
                    double *bottom);
// A hover region round each point of the panel.
void plane_hover_points(Drawing *drawing, const Layer *layer, const Panel *panel);

#endif
