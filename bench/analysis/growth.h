// Finds costs that grow with the size of a pool.
#ifndef ANALYSIS_GROWTH_H
#define ANALYSIS_GROWTH_H

#include "model/run.h"

// At most one sentence per strategy. Growth is judged against the baseline's own, which takes out
// what caches do to every design.
TextList growing_costs(const Run *run);

#endif
