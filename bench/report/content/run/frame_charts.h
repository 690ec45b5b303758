// One group's run, frame by frame: its time, its allocations, and what it holds in memory.
#ifndef REPORT_CONTENT_RUN_FRAME_CHARTS_H
#define REPORT_CONTENT_RUN_FRAME_CHARTS_H

#include "report/document/chart.h"

// Called frames-NAME, allocations-NAME and objects-NAME. Reads the cases' frames from the run's
// folder; there are no charts for a run that has none.
Charts frame_charts(const Run *run, const Group *group, const char *name);

#endif
