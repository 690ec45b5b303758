// The words that go with a chart: what it found, and where and how that was measured.
#ifndef REPORT_CONTENT_RUN_CAPTIONS_H
#define REPORT_CONTENT_RUN_CAPTIONS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

// "the load time is between 1.20 ms (slab) and 3.40 ms (list)"; null if it has no values.
const char *tell_range(const Panel *panel);
// The same for each of its panels.
const char *alt_text_of(const Chart *chart);

// The machine and the compiler, before a sentence on the method.
const char *caption_of(const Run *run, const char *method);
// The same with the method by which the metric was found.
const char *groups_caption(const Run *run, GroupList groups, MetricId metric);

#endif
