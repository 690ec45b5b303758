// Adds all that a request selects to a plan: its studies, or else its own selection.
#ifndef MEASURE_PLAN_SELECT_H
#define MEASURE_PLAN_SELECT_H

#include "measure/plan/plan.h"

void plan_select(Plan *plan, const Request *request);

#endif
