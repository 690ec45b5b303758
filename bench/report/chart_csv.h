// A chart's values, for a spreadsheet.
#ifndef REPORT_CHART_CSV_H
#define REPORT_CHART_CSV_H

#include "report/chart.h"

const char *chart_csv(const Chart *chart);

#endif
