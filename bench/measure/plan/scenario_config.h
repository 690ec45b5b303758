// A scenario, or the micro suite, together with its runtime and input: what decides which
// parameters exist and what they may be.
#ifndef MEASURE_PLAN_SCENARIO_CONFIG_H
#define MEASURE_PLAN_SCENARIO_CONFIG_H

#include "formats/input.h"
#include "measure/execute/run_spec.h"
#include "measure/plan/request.h"

typedef LIST_OF(ScenarioParam) ParamTable;

typedef struct {
    const char *name;
    const Scenario *scenario; // null for the micro suite
    const Runtime *runtime;   // null for C
    ScenarioInput input;
    const char *input_path; // a copy that programs can map; or null
    Params input_params;    // they tell this input from another
    ParamTable params;      // with the defaults of this request
    uint32_t fps;
} ScenarioConfig;

// Reads the user's input, once for all runtimes. The result has no parameters yet.
ScenarioConfig scenario_config_make(const Request *request, const char *name);
// With the parameters that exist in this runtime, for these strategies.
ScenarioConfig scenario_config_in(ScenarioConfig config, const Runtime *runtime,
                                  StrategyList strategies, bool quick);
// Every key, with prewarm.KIND for each kind that these settings give.
TextList scenario_config_keys(const ScenarioConfig *config, Params settings);
// The defaults, overridden by those of the settings that exist here, each checked and spelled in
// the one usual way. `origin` starts the message about a bad value.
Params scenario_config_resolve(const ScenarioConfig *config, Params settings, const char *origin);
// Ends the program if the resolved parameters can't be played.
RunSpec scenario_config_run_spec(const ScenarioConfig *config, Params resolved, double timeout);

// Of the micro suite, whose defaults are lists.
extern const ScenarioParam MICRO_PARAMS[];
// With the default and the limit of this runtime; for a null one, of a tape by itself.
ScenarioParam level_objects_param(const Runtime *runtime);
// "a whole number from 1 to 10,000".
const char *param_describe_range(const ScenarioParam *param);

#endif
