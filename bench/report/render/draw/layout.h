// Gives everything in a chart its place.
#ifndef REPORT_RENDER_DRAW_LAYOUT_H
#define REPORT_RENDER_DRAW_LAYOUT_H

#include "report/render/draw/drawing.h"

// As high as the chart needs. An extreme width is reached by scaling, as below.
Drawing layout_natural(const Chart *chart, double width);
// In these proportions. The drawing is larger than asked where the chart would not fit otherwise,
// and smaller where its text would look lost: it is scaled when it is drawn.
Drawing layout_fitted(const Chart *chart, double width, double height);

#endif
