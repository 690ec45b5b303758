// The old side of a gate: another file, or the same one at a git revision.
#ifndef MEASURE_GATE_BASE_H
#define MEASURE_GATE_BASE_H

#include "measure/build/strategies.h"
#include "measure/plan/request.h"

// One of the two is set.
typedef struct {
    const char *file, *revision;
} Base;

// The old version of `new`; null if it is a built-in strategy that the revision does not have.
// `*commit` gets the revision's id. What can't be found ends the program with status 2.
const StrategyInfo *base_strategy(Base base, const Request *request, const StrategyInfo *new,
                                  const char **commit);

#endif
