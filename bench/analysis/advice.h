// Whether to pool, with what, and how many: for each group outside a study.
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "analysis/run.h"

// A pool must save this share of the frame budget, in the mean frame or the worst.
#define WORTHWHILE_BUDGET_SHARE 0.01

void advise(Run *run);

#endif
