// Whether to pool, with what, and how many: for each group outside a study.
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "model/run.h"

// A pool must save this share of the frame budget, in the mean frame or the worst.
#define WORTHWHILE_BUDGET_SHARE 0.01

// The pool that the advice is about, in a summarized group; null if no pool has results.
const Case *best_pool(const Run *run, const Group *group);
void advise(Run *run);

#endif
