// The charts that set plain scenarios side by side. Each has no panels if there is nothing to show.
#ifndef REPORT_CONTENT_RUN_SCENARIO_CHARTS_H
#define REPORT_CONTENT_RUN_SCENARIO_CHARTS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

Chart overview_chart(const Run *run, GroupList groups);
Chart ratios_chart(const Run *run, GroupList groups);
Chart tails_chart(const Run *run, GroupList groups);
// Time against peak memory.
Chart memory_chart(const Run *run, GroupList groups);
Chart allocations_chart(const Run *run, GroupList groups);
Chart cold_chart(const Run *run, GroupList groups);

#endif
