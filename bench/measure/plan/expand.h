// Adds the groups and micro cells of one selection to a plan.
#ifndef MEASURE_PLAN_EXPAND_H
#define MEASURE_PLAN_EXPAND_H

#include "measure/plan/plan.h"
#include "measure/plan/registry.h"

// In those of the runtimes that are installed. Returns every parameter key that exists somewhere in
// the selection.
TextList plan_add_selection(Plan *plan, Registry *registry, const Request *request,
                            const Selection *selection, RuntimeEntries runtimes);

#endif
