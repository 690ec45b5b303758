// From a request to a run with nothing measured yet. All bad usage is found here, and ends the
// program with status 2, before anything is built or written.
#ifndef MEASURE_PLAN_PLAN_H
#define MEASURE_PLAN_PLAN_H

#include "measure/execute/run_spec.h"
#include "measure/plan/request.h"

typedef struct {
    Run run;
    LIST_OF(RunSpec) matches; // one for each of the run's groups
    StrategyList strategies;  // all that take part anywhere
    StrategyList misuse;      // those that the misuse study tries
    double micro_seconds, timeout;
} Plan;

Plan plan_make(const Request *request);

#endif
