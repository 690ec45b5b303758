// The number along which the points of a sweep or study are drawn.
#ifndef REPORT_CONTENT_RUN_SWEEP_AXIS_H
#define REPORT_CONTENT_RUN_SWEEP_AXIS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

// The numeric swept key with the most values; or, for points labelled like "10 idle" and
// "1,000 idle", their noun. Null if there is nothing to draw along, as for a switch.
const char *sweep_key(GroupList groups);
// NaN if the group has no number for it.
double sweep_value(const Group *group, const char *key);
// For these values, in rising order. If it has categories, the values stand at 0, 1, 2...
Axis sweep_axis(const char *key, Samples values);

#endif
