// Plays the best pool against the baseline once more, pre-warmed as the advice will tell the user
// to. An empty pool allocates for the first burst just as no pool does, which hides its main use.
#ifndef MEASURE_RUN_WARMED_H
#define MEASURE_RUN_WARMED_H

#include "measure/execute/group_run.h"

// Fills in the warmed cases of a group, whose rounds are over.
void warmed_measure(const Run *run, const GroupRun *group_run);

#endif
