// What a report says about games. A sentence with nothing to say is null, a column with nothing to
// show is left out, and so is a panel.
#ifndef REPORT_CONTENT_RUN_GAMES_H
#define REPORT_CONTENT_RUN_GAMES_H

#include "analysis/summary.h"
#include "report/content/run/scope.h"
#include "report/document/document.h"

// findings.c
// "takes 22% less time than", or where the verdict is not clear "can't be told from".
const char *tell_comparison(PairedComparison found);
// The largest gain and the largest loss against not pooling.
const char *finding_of_extremes(GroupList groups);
// The longest pause that a worst frame leaves out.
const char *finding_of_hidden_pause(GroupList groups);
// What is particular to one game: its floor, its threads, its queries, what its objects cost.
const char *finding_of_game(const Group *group);

// tables.c
// One group's times, the fastest first; and its memory and load time.
Table ranking_table(const Group *group);
Table memory_table(const Group *group);
// Every case of several groups, with the named metrics. The ratio, which is the default, brings
// the verdict and the saving with it.
Table points_table(GroupList groups, TextList metrics);
// What each strategy costs as a whole process.
Table process_table(GroupList groups);

// metric_charts.c: any metric, as lines along a numeric sweep and otherwise as rows.
Axis metric_axis(MetricId metric);
Point case_point(const Case *item, MetricId metric, double x);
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
// With and without the advised pool, in the game of each runtime where that matters most.
Chart headline_chart(const Run *run, GroupList groups);

#endif
