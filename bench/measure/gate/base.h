// The old side of a pool: another file, or the same one at a git revision.
#ifndef MEASURE_GATE_BASE_H
#define MEASURE_GATE_BASE_H

#include "measure/gate/gate.h"

// Null if the gate has no base, or the revision has no such pool. What can't be used ends the
// program with status 2.
const StrategyInfo *base_strategy(const Gating *gating, const StrategyInfo *new);
// Builds both sides of a user's pool for one trial, and names what they share.
void sides_check_build(Gating *gating, const Trial *trial);

#endif
