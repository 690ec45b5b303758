// What a run's games found, in sentences. Each is null where there is nothing to say.
#ifndef REPORT_CONTENT_RUN_FINDINGS_H
#define REPORT_CONTENT_RUN_FINDINGS_H

#include "report/content/run/scope.h"

// The largest gain and the largest loss against not pooling.
const char *finding_of_extremes(GroupList groups);
// The longest frame, against the budget.
const char *finding_of_tails(GroupList groups);
// What is particular to one game: its floor, its threads, its queries, what its objects cost.
const char *finding_of_game(const Group *group);

// Under a collector a pause moves between frames, and only a round's own longest frame shows it.
MetricId tail_metric(const Group *group);

#endif
