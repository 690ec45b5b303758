// Tests a pool outside C, by what its runtime's checker reports.
#ifndef MEASURE_CHECK_RUNTIME_CHECK_H
#define MEASURE_CHECK_RUNTIME_CHECK_H

#include "measure/build/checker.h"
#include "measure/check/conformance.h"

// With up to `live` objects. A pool that fills up is no fault here. The rules in pool->note.waived
// are left out. A pool that does not load ends the program with status 2.
Conformance runtime_check(const Runtime *runtime, const StrategyInfo *pool, double live);
// Pre-warms and acquires. Its count is how many the pool lent: `live`, unless it was full.
TrialResult runtime_fill(const Runtime *runtime, const StrategyInfo *pool, double prewarm,
                         double live);
// For `poolbench check`: a full pool is a fault too, and the mishaps are tried.
Conformance runtime_check_all(const Runtime *runtime, const StrategyInfo *pool);

#endif
