// Where in a series a known change lies, and whether it is a step or a drift.
#ifndef ANALYSIS_TREND_SHAPE_H
#define ANALYSIS_TREND_SHAPE_H

#include "analysis/trend.h"

// The first index at the level `to`, in values that begin at the level `from`. Never 0.
size_t shape_split(Samples values, double from, double to);

// Fits the values from `first` up to `end`, which hold this one change and have this much noise.
Shift shape_refine(Samples values, size_t first, size_t end, Shift alarm, double noise);
// Whether one drift explains the values as well as a step for each of two or more alarms.
bool shape_is_one_drift(Samples values, size_t first, size_t end, Shifts alarms, double noise,
                        Shift *drift);

#endif
