// Turns "key=value" assignments into a GameSetup, for the runner and the scenario programs alike.
#ifndef SCENARIOS_ENGINE_SETUP_H
#define SCENARIOS_ENGINE_SETUP_H

#include "scenario.h"

#define PREWARM_PREFIX "prewarm."
enum { DEFAULT_FPS = 60 };

// The parameters behind StrategySettings. Every scenario passes them on.
extern const ScenarioParam STRATEGY_PARAMS[];

// Null if the table has no such key.
const ScenarioParam *param_find(const ScenarioParam *table, const char *key);

// The assignments must outlive the setup. Its input and counts start out null.
GameSetup game_setup(const Scenario *scenario, uint32_t fps, const char *const *assignments,
                     size_t assignment_count);

#endif
