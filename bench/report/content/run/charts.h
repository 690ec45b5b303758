// The charts of games. One with nothing to show has no panels.
#ifndef REPORT_CONTENT_RUN_CHARTS_H
#define REPORT_CONTENT_RUN_CHARTS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

// metric_charts.c: any metric, as lines along a numeric sweep and otherwise as rows.
Axis metric_axis(MetricId metric);
Chart metric_chart(const Run *run, GroupList groups, MetricId metric, const char *name,
                   const char *title);
// Metrics that take one panel each share a chart, called `name`. Otherwise each has its own: the
// first is called `name` and the others NAME-METRIC.
Charts metric_charts(const Run *run, GroupList groups, TextList metrics, const char *name,
                     const char *title);

// game_charts.c: the plain games of one runtime, side by side.
Charts game_charts(const Run *run, GroupList groups);

// frame_charts.c: frame by frame, from the files in the run's folder, if they are there.
// Called frames-KEY, allocations-KEY and objects-KEY.
Charts frame_charts(const Run *run, GroupList groups, const Group *group);
// With and without the best pool, in the game of each runtime where that matters most.
Chart headline_chart(const Run *run, GroupList groups);

#endif
