// The charts that set plain scenarios side by side. Each has no panels if there is nothing to show.
#ifndef REPORT_RUN_SCENARIO_CHARTS_H
#define REPORT_RUN_SCENARIO_CHARTS_H

#include "report/chart.h"
#include "report/run/scope.h"

Chart overview_chart(const Run *run, GroupList groups);
Chart ratios_chart(const Run *run, GroupList groups);
Chart tails_chart(const Run *run, GroupList groups);
// Time against peak memory.
Chart memory_chart(const Run *run, GroupList groups);
Chart allocations_chart(const Run *run, GroupList groups);
Chart cold_chart(const Run *run, GroupList groups);

#endif
