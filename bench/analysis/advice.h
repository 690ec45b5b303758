// Whether to pool, with what, how many, and from which cost on it would pay.
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "model/run.h"

// A pool must save this share of the frame budget, in the mean frame or the worst.
#define WORTHWHILE_BUDGET_SHARE 0.01
// Or it must remove a collector's pause of that length which comes at least this often.
#define WORTHWHILE_PAUSE_INTERVAL_NS 600e9

// The pool that the advice is about, in a summarized group; null if no pool has results.
const Case *best_pool(const Run *run, const Group *group);
// Fills in the advice of a summarized group, and of its kinds.
void advise(const Run *run, Group *group);

#endif
