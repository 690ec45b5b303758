// Charts of named metrics over the points of a sweep, of a study's part, or over plain scenarios.
#ifndef REPORT_CONTENT_RUN_METRIC_CHARTS_H
#define REPORT_CONTENT_RUN_METRIC_CHARTS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

Chart metric_chart(const Run *run, GroupList groups, const Metric *metric, const char *name,
                   const char *title);
// Metrics that take one panel each share a chart, called `name`. Otherwise each has its own: the
// first is called `name` and the others NAME-METRIC. `setting` says what was played; or is null.
Charts metric_charts(const Run *run, GroupList groups, TextList metrics, const char *name,
                     const char *setting);

#endif
