// An axis made concrete: its range, and ticks in round numbers of a unit that suits them.
#ifndef REPORT_RENDER_DRAW_SCALE_H
#define REPORT_RENDER_DRAW_SCALE_H

#include "report/document/chart.h"

// What an axis has to hold. {0} is empty.
typedef struct {
    bool any;
    double least, most;     // of the values
    double lowest, highest; // of their intervals too
} Extent;

typedef struct {
    Axis axis;
    double low, high;
    bool log;
} Scale;

void extent_add(Extent *extent, Interval value);
// Adds the panel's values and levels.
void extent_add_values(Extent *extent, const Panel *panel);

bool is_logarithmic(const Axis *axis, Extent extent);
// `margin` is the share of the range left free at each end; an end at zero gets none.
Scale scale_for(Axis axis, Extent extent, bool from_zero, double margin);
bool scale_holds(const Scale *scale, double value);
// From 0 at the low end to 1 at the high end.
double scale_share(const Scale *scale, double value);
// The point with its interval cut to the range; NaN if its value has no place there.
Point scale_clip(const Scale *scale, Point point);

// As many labelled ticks as have room along `length` pixels.
Guides scale_ticks(const Scale *scale, double length, bool across);
// Ticks at just these values; none if they lack room.
Guides scale_ticks_at(const Scale *scale, Samples values, double length);
// "worst frame, log scale (lower is better)".
const char *scale_title(const Scale *scale);

#endif
