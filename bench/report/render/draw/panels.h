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

// Both axes, for lines and scatter: the layer to fill, and in `bottom` where the panel ends.
Layer plane_lay_out(Drawing *drawing, const Slot *slot, double height, double right_margin,
                    double *bottom);
double plane_x(const Layer *layer, double x);
double plane_y(const Layer *layer, double y);
// The series' points that have a place in the layer; the rest become gaps.
Trace plane_trace(Drawing *drawing, const Layer *layer, const Series *series, Points points);
// A hover region round each point of the panel.
void plane_hover_points(Drawing *drawing, const Layer *layer, const Panel *panel);

#endif
