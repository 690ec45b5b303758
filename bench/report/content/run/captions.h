// The words that go with a chart: what it found, and where and how that was measured.
#ifndef REPORT_CONTENT_RUN_CAPTIONS_H
#define REPORT_CONTENT_RUN_CAPTIONS_H

#include "report/content/run/scope.h"
#include "report/document/chart.h"

// One sentence, on the panel whose values differ most.
const char *alt_text_of(const Chart *chart);
// The group, of several, where a pool matters most, and for choice one whose play shows it.
const Group *leading_group(GroupList groups);
// One figure of the pool that the group's advice is about, beside the baseline's; null if either
// has none. The list gives the group its name.
const char *tell_advised(GroupList groups, const Group *group, MetricId metric);

// The machine and the compiler, before a sentence on the method.
const char *caption_of(const Run *run, const char *method);
// The same with the method by which the metric was found.
const char *groups_caption(const Run *run, GroupList groups, MetricId metric);

#endif
