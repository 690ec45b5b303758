// What gnuplot's SVG needs before it is published or put into a page.
#ifndef REPORT_RENDER_DRAW_SVG_H
#define REPORT_RENDER_DRAW_SVG_H

#include "report/render/draw/drawing.h"

// With the chart's own title and description and a choice of fonts, and without gnuplot's empty
// groups. The names of plots, which a browser would show as tooltips, become classes.
Buffer svg_tidy(const char *raw, const Chart *chart);

// The start of a tidy, light SVG as an element of a page: all but "</svg>". Its ids begin with
// `prefix`, the page's theme can change its colours, and marks carry their strategy.
const char *svg_open_inline(const char *tidy, const Drawing *drawing, const char *prefix);
// The declarations that turn such an SVG dark.
const char *svg_dark_variables(const Drawing *drawing);

#endif
