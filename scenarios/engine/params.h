// A scenario's parameters: how they are declared, checked and read.
#ifndef SCENARIOS_ENGINE_PARAMS_H
#define SCENARIOS_ENGINE_PARAMS_H

#include "../../pools/contract/kind.h"
#include "object_counts.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GAME_MAX_KINDS = 256,
    GAME_MAX_FRAMES = 216000, // an hour at 60 frames a second
    GAME_MIN_OBJECT_SIZE = 32,
    GAME_MAX_PARAMS = 32
};
// A game whose cost is above this is refused. One search of the largest map fits.
#define GAME_MAX_BYTES (1024.0 * 1024 * 1024)

typedef enum { PARAM_WHOLE, PARAM_REAL, PARAM_CHOICE } ParamType;

typedef struct {
    const char *key;
    ParamType type;
    const char *fallback; // the default, as a user would type it
    double least, most;
    const char *choices; // "a,b,c"
    const char *help;
} ScenarioParam;

#define WHOLE_PARAM(key, fallback, least, most, help)                                              \
    { key, PARAM_WHOLE, #fallback, least, most, NULL, help }
#define REAL_PARAM(key, fallback, least, most, help)                                               \
    { key, PARAM_REAL, #fallback, least, most, NULL, help }
#define CHOICE_PARAM(key, fallback, choices, help)                                                 \
    { key, PARAM_CHOICE, fallback, 0, 0, choices, help }
#define PARAMS_END                                                                                 \
    { NULL, PARAM_WHOLE, NULL, 0, 0, NULL, NULL }

// How to trim the main thread's pool from outside the game; world_open fills it in.
struct GameWorld;
typedef struct {
    struct GameWorld *world;
    void (*trim)(struct GameWorld *world);
} WorldTrimmer;

typedef struct {
    uint32_t frames, fps;
    uint64_t seed;
    size_t object_size; // of each kind's body
    StrategySettings settings;
    const unsigned char *input; // a user's map, workload or trace, aligned to 8; or null
    size_t input_size;
    ObjectCounts *object_counts; // null in timed passes
    WorldTrimmer *trimmer;       // null but in the memory pass

    ScenarioParam params[GAME_MAX_PARAMS + 1];
    const char *const *assignments; // "key=value"; the last one for a key wins
    size_t assignment_count;
} GameSetup;

// The value as a number; for a choice, its index. These search, so read each once, at the start.
double game_param(const GameSetup *setup, const char *key);
size_t game_prewarm(const GameSetup *setup, const char *kind_name);

// Whether `text` is of the parameter's type and in its range.
bool param_parse(const ScenarioParam *param, const char *text, double *value);

#ifdef __cplusplus
}
#endif

#endif
