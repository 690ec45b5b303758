// CSV, for a spreadsheet.
#ifndef REPORT_RENDER_CSV_H
#define REPORT_RENDER_CSV_H

#include "report/document/chart.h"

// Each adds a field: an empty one for null or NaN, and never one that passes for a formula.
void csv_text(Buffer *csv, const char *text);
void csv_number(Buffer *csv, double number);
void csv_end_row(Buffer *csv);

// Every value of the chart, also those that its lines are thinned of.
const char *chart_csv(const Chart *chart);

#endif
