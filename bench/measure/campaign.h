// Carries out a plan with all three instruments.
#ifndef MEASURE_CAMPAIGN_H
#define MEASURE_CAMPAIGN_H

#include "measure/plan/plan.h"
#include "measure/rounds.h"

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
