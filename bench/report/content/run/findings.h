// What a run found, in sentences. Each is null where the run has nothing to say.
#ifndef REPORT_CONTENT_RUN_FINDINGS_H
#define REPORT_CONTENT_RUN_FINDINGS_H

#include "report/content/run/scope.h"

// Who is fastest, with whom it ties, and who loses to the baseline.
const char *finding_of_ranking(const Run *run, const Group *group, const char *name);
// The largest saving and the largest loss.
const char *finding_of_extremes(GroupList groups);
// The worst frame, and the frames over budget.
const char *finding_of_budget(GroupList groups);
// What the fastest pays in memory.
const char *finding_of_memory(GroupList groups);
// What the main thread pays, and how long a request waits.
const char *finding_of_threads(const Group *group);

TextList findings_of(const Run *run);

#endif
