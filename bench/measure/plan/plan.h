// From a request to a run with nothing measured yet. All bad usage is found here, and ends the
// program with status 2, before anything is written. Tapes are recorded here, since only a tape
// tells whether a game fits its runtime.
#ifndef MEASURE_PLAN_PLAN_H
#define MEASURE_PLAN_PLAN_H

#include "measure/execute/worker.h"
#include "measure/plan/request.h"

typedef struct {
    Run run;
    LIST_OF(RunSpec) specs;  // one for each of the run's groups
    StrategyList strategies; // all that take part anywhere, those of C first
    StrategyList misuse;     // those that the misuse study tries
    double timeout;
} Plan;

Plan plan_make(const Request *request);
const StrategyInfo *plan_strategy(const Plan *plan, const Group *group, const char *name);
Group *plan_group(const Plan *plan, const RunSpec *spec);

#endif
