// Carries out a plan with all three instruments.
#ifndef MEASURE_RUN_MEASUREMENT_H
#define MEASURE_RUN_MEASUREMENT_H

#include "measure/execute/group_run.h"
#include "measure/plan/plan.h"

typedef struct {
    Plan *plan;
    GroupRuns group_runs; // one for each group
} Measurement;

// Finds the tools, checks users' pools against the contract and builds the programs.
Measurement measurement_prepare(Plan *plan, TextList waived);
// Measures into the run and its folder. A failed case has its `failure` set and the others are
// kept; the run is `complete` unless a program crashed or hung.
Status measurement_measure(const Measurement *measurement);

#endif
