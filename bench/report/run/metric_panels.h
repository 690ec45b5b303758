// One metric over some groups, as panels: lines along a numeric sweep, otherwise rows.
#ifndef REPORT_RUN_METRIC_PANELS_H
#define REPORT_RUN_METRIC_PANELS_H

#include "report/chart.h"
#include "report/run/scope.h"

Axis metric_axis(const Metric *metric);
// A chart with panels and nothing else.
Chart metric_panels(GroupList groups, const Metric *metric);

#endif
