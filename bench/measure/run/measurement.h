// Carries out a plan with all three instruments.
#ifndef MEASURE_RUN_MEASUREMENT_H
#define MEASURE_RUN_MEASUREMENT_H

#include "measure/execute/rounds.h"
#include "measure/plan/plan.h"

typedef struct {
    Plan *plan;
    Heat *heats; // one for each group
} Campaign;

// Finds the tools, checks users' pools against the contract and builds the programs.
Campaign campaign_prepare(Plan *plan);
// Measures into the run and its folder. A failed case has its `failure` set and the others are
// kept; the run is `complete` unless a program crashed or hung.
Status campaign_measure(const Campaign *campaign);

#endif
