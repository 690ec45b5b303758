// The line under a chart: the machine, the compiler and the method.
#ifndef REPORT_CONTENT_RUN_CAPTIONS_H
#define REPORT_CONTENT_RUN_CAPTIONS_H

#include "report/content/run/scope.h"

// How a chart's figures were found.
typedef enum { BY_ROUNDS, BY_FRAME_MEDIANS, BY_COUNTING, BY_HYPERFINE } Instrument;

Instrument metric_instrument(const Metric *metric);

const char *groups_caption(const Run *run, GroupList groups, Instrument instrument);
const char *cells_caption(const Run *run, CellList cells);
const char *misuse_caption(const Run *run);

// What must be said wherever these strategies' figures stand; null if none is on the collector.
const char *collector_notice(TextList strategies);

#endif
