// The two steps that fill a plan: select.c finds the selections that a request means, and expand.c
// turns each into groups.
#ifndef MEASURE_PLAN_PLANNER_H
#define MEASURE_PLAN_PLANNER_H

#include "measure/plan/plan.h"
#include "measure/plan/registry.h"

// Adds the request's studies, or else its own selection.
void plan_select(Plan *plan, const Request *request);
// In those of the runtimes that are installed. Returns every parameter key that exists somewhere in
// the selection.
TextList plan_add_selection(Plan *plan, Registry *registry, const Request *request,
                            const Selection *selection, RuntimeEntries runtimes);

#endif
