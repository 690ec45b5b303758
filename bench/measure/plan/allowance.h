// How long a plan may take, and the refusal of one too large to finish.
#ifndef MEASURE_PLAN_ALLOWANCE_H
#define MEASURE_PLAN_ALLOWANCE_H

#include "measure/plan/plan.h"

// Before a sweep is expanded into this many points.
void allowance_check_points(double points, double seconds_each);
// Ends the program if the plan is too long or too large.
void allowance_check(const Plan *plan, const Request *request);
// Scales the allowances to --time-limit, if it is above 0, and plans the looks that fit in them.
void allowance_fit(Plan *plan, double time_limit);

// An estimate of all that a group takes: counting, then its rounds.
double run_spec_expected_seconds(const RunSpec *spec, const Group *group, bool quick);

#endif
