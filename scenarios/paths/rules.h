// The parameters of `pathfinding`, and what they would cost.
#ifndef SCENARIOS_PATHS_RULES_H
#define SCENARIOS_PATHS_RULES_H

#include "../engine/scenario.h"
#include "boundary.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PATH_MAX_THREADS = 64 };
enum { PATH_SCRATCH_KIND, PATH_CACHED_KIND, PATH_KINDS };

// Where a search's collections come from.
typedef enum {
    SCRATCH_POOLED, // the strategy, for each request
    SCRATCH_AGENT,  // the strategy, once for each agent
    SCRATCH_FRESH,  // the heap, for each request
    SCRATCH_NODES   // the same, with a heap node for each visited cell
} ScratchSource;

typedef struct {
    const MapInput *input; // the user's map; or null
    uint32_t query_count;  // with any, they are solved in place of the game
    uint32_t width, height;
    uint32_t agents, threads;
    ScratchSource scratch;
    BoundaryMethod boundary;
    bool baked_positions, reuse_queries, jitter;
    uint32_t waypoint_room; // how much of a path an agent keeps
    // In frames: from request to delivery, a path's limit, and between two alarms or two steps.
    uint32_t delay, path_lifetime, alarm_period, agent_stride, entity_stride;
} PathRules;

extern const ScenarioParam PATH_PARAMS[];

PathRules path_rules(const GameSetup *setup);
const char *path_kind_name(const GameSetup *setup, size_t index);
GameCost path_cost(const GameSetup *setup);

#ifdef __cplusplus
}
#endif

#endif
