// The charts of micro cells, in the form that suits how many there are.
#ifndef REPORT_CONTENT_RUN_MICRO_CHARTS_H
#define REPORT_CONTENT_RUN_MICRO_CHARTS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

// The first is called `name`; the others NAME-summary, NAME-scaling and NAME-memory.
Charts micro_charts(const Run *run, CellList cells, const char *name);

#endif
