// The trials of a pool: games, played in lockstep, and micro cells, played as a duet.
#ifndef MEASURE_GATE_POOL_TRIAL_H
#define MEASURE_GATE_POOL_TRIAL_H

#include "measure/execute/round.h"
#include "measure/gate/gate.h"
#include "measure/plan/plan.h"

// One for each case of `new` in the plan. If `old` is null, they are not timed.
Trials pool_trials(const Plan *plan, const Request *request, const StrategyInfo *old,
                   const StrategyInfo *new);

// Builds each side and fills in its counts. A side fails unless it gives the digests of the plan's
// baseline.
void trials_prepare(Gating *gating, Trials trials, const Plan *plan);
// A side's counts, taken afresh.
Case side_count_again(Side *side);
// One round of a game, for one side alone. `frame_ns` may be null.
RoundResult side_play_alone(Side *side, Samples earlier_ns, uint32_t *frame_ns);

#endif
