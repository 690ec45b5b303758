// One metric over some groups, as panels: lines along a numeric sweep, otherwise rows.
#ifndef REPORT_CONTENT_RUN_METRIC_PANELS_H
#define REPORT_CONTENT_RUN_METRIC_PANELS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

Axis metric_axis(const Metric *metric);
// A chart with panels and nothing else.
Chart metric_panels(GroupList groups, const Metric *metric);

#endif
