// Charts of other tools' results: a row for each single benchmark, and a line for each curve.
#ifndef REPORT_CONTENT_FOREIGN_CHARTS_H
#define REPORT_CONTENT_FOREIGN_CHARTS_H

#include "report/content/foreign/result_set.h"
#include "report/document/chart.h"

// The figure to draw, and of which benchmarks.
typedef struct {
    const ForeignFigure *counter; // any one of its name; null for wall time
    bool of_failures;             // only of those that failed, in place of only those that did not
    bool relative;                // over the first file's
} Subject;

// No chart is empty, and none holds more than can be read at once.
Charts foreign_charts(const ResultSet *set, Subject subject);
// "CPU time" for cpu_time. A user's own counter goes by its name.
const char *counter_label(const char *name);

#endif
