// What a gate of pools plays.
#ifndef MEASURE_GATE_GATE_PLAN_H
#define MEASURE_GATE_GATE_PLAN_H

#include "measure/gate/pool_trial.h"

typedef struct {
    Request request;
    Plan plan;
    // The plan's groups and cells after these are the gate's own additions.
    size_t selected_groups, selected_cells;
} GatePlan;

// A request that selects nothing gets the four games.
GatePlan gate_plan(Request request);
// To such a plan, adds what no game shows: a very large pool, and the cost of a call.
void gate_plan_add_cases(GatePlan *plan);
// As pool_trials, each with its tolerance and its selection. Unless `exact_tolerance`, cases that
// can't resolve the request's tolerance get a wider one.
Trials gate_trials(const GatePlan *plan, const StrategyInfo *old, const StrategyInfo *new,
                   bool exact_tolerance);

#endif
