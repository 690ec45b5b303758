// What a scenario offers to the program that plays it. A scenario's file is compiled once per
// strategy, as C or as C++, so it keeps to what both languages accept.
#ifndef SCENARIOS_ENGINE_SCENARIO_H
#define SCENARIOS_ENGINE_SCENARIO_H

#include "../../pools/contract/kind.h"
#include "digest.h"
#include "object_counts.h"
#include "params.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Game Game;

// What one process of the scenario would need with no pool, roughly.
typedef struct {
    double bytes, seconds;
    bool threaded;
    const char *refusal; // why these parameters can't be played together; or null
} GameCost;

typedef struct {
    const char *name, *summary;
    int default_rank;            // its place in a default run, from 1; 0 leaves it out
    bool shares_pool;            // several threads use one pool: only thread-safe ones play
    const ScenarioParam *params; // its own, ended by PARAMS_END
    // Defaults of the parameters that every scenario takes. A null object_size means that the
    // scenario's input gives the sizes.
    const char *frames, *quick_frames, *object_size;

    // These two are cheap and allocate nothing. Past the last kind, the name is null.
    const char *(*kind_name)(const GameSetup *setup, size_t index);
    GameCost (*cost)(const GameSetup *setup);

    // The game's own memory, sized so that it never grows: not timed, not in peak_bytes.
    Game *(*create)(const GameSetup *setup);
    // The start of a level: pools, pre-warming, and whatever else counts as load time.
    void (*load)(Game *game);
    void (*frame)(Game *game, uint32_t frame);
    // Optional and untimed: the rest of the frame, in which threads may work for up to `wait_ns`.
    void (*rest)(Game *game, uint64_t wait_ns);
    // Folds in all logical state: never addresses or padding.
    void (*hash)(const Game *game, Digest *digest);
    // Releases every object and frees everything. Returns the cheap checksum kept during play.
    uint64_t (*finish)(Game *game);
} Scenario;

void scenario_register(const Scenario *scenario);
// Past the last one, null.
const Scenario *scenario_at(size_t index);

#define SCENARIO_REGISTER(scenario)                                                                \
    __attribute__((constructor)) static void register_this_scenario(void) {                        \
        scenario_register(&(scenario));                                                            \
    }

// Prints the cause and ends the scenario program.
__attribute__((noreturn, format(printf, 1, 2))) void scenario_fail(const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
