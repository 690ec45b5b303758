// Which strategies and scenarios there are, and which of them a selection means.
#ifndef MEASURE_PLAN_REGISTRY_H
#define MEASURE_PLAN_REGISTRY_H

#include "engine/scenario.h"
#include "measure/build/strategies.h"
#include "measure/plan/request.h"

typedef struct {
    StrategyList all; // the built-in ones, then the user's
    TextList installed, absent;
} Registry;

Registry registry_make(const Request *request);
// The baseline, those named (the defaults if none are; "all" for all) and the user's own, less
// any that are not installed. `origin` starts the message about an unknown name.
StrategyList registry_choose(Registry *registry, TextList names, const char *origin);
// A sentence for each strategy that was wanted and is absent.
TextList registry_notes(const Registry *registry);

// Those of a default run first, in its order.
TextList scenario_names(bool only_defaults);
// Null for an unknown name.
const Scenario *scenario_find(const char *name);

#endif
