#include "setup.h"

#include <string.h>

const ScenarioParam STRATEGY_PARAMS[] = {
    WHOLE_PARAM("batch", 10, 1, 100000, "objects made on a miss"),
    WHOLE_PARAM("gc_heap", 4, 0, 512, "MiB of reachable data beside the game's objects"),
    CHOICE_PARAM("gc_mode", "stop", "stop,incremental", "stop the world, or collect in steps"),
    PARAMS_END};

const ScenarioParam *param_find(const ScenarioParam *table, const char *key) {
    for (; table->key; ++table) {
        if (strcmp(table->key, key) == 0) {
            return table;
        }
    }
    return NULL;
}

static void declare(GameSetup *setup, const ScenarioParam *table) {
    size_t count = 0;
    while (setup->params[count].key) {
        ++count;
    }
    for (; table->key; ++table) {
        if (count == GAME_MAX_PARAMS) {
            scenario_fail("more than %d parameters", GAME_MAX_PARAMS);
        }
        if (table->fallback) {
            setup->params[count++] = *table;
        }
    }
}

GameSetup game_setup(const Scenario *scenario, uint32_t fps, const char *const *assignments,
                     size_t assignment_count) {
    const ScenarioParam common[] = {
        {"frames", PARAM_WHOLE, scenario->frames, 1, GAME_MAX_FRAMES, NULL, "frames to play"},
        WHOLE_PARAM("seed", 1, 0, UINT32_MAX, "seed of the game's random numbers"),
        WHOLE_PARAM("prewarm", 0, 0, 10000000,
                    "objects of each kind made at load; prewarm.KIND sets one kind"),
        {"object_size", PARAM_WHOLE, scenario->object_size, GAME_MIN_OBJECT_SIZE, 1 << 20, NULL,
         "bytes in an object's body"},
        PARAMS_END};
    GameSetup setup = {
        .fps = fps, .assignments = assignments, .assignment_count = assignment_count};
    declare(&setup, common);
    declare(&setup, scenario->params);
    declare(&setup, STRATEGY_PARAMS);
    setup.frames = (uint32_t)game_param(&setup, "frames");
    setup.seed = (uint64_t)game_param(&setup, "seed");
    setup.object_size = scenario->object_size ? (size_t)game_param(&setup, "object_size") : 0;
    setup.settings.batch = (size_t)game_param(&setup, "batch");
    setup.settings.gc_heap_bytes = (size_t)game_param(&setup, "gc_heap") << 20;
    setup.settings.gc_incremental = game_param(&setup, "gc_mode") != 0;
    return setup;
}
