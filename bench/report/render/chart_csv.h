// A chart's values, for a spreadsheet.
#ifndef REPORT_RENDER_CHART_CSV_H
#define REPORT_RENDER_CHART_CSV_H

#include "report/document/chart.h"

const char *chart_csv(const Chart *chart);

#endif
