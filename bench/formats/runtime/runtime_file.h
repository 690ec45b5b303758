// A runtime other than C, as its runtime.ini describes it. scenarios/players/adding.md has the
// keys.
#ifndef FORMATS_RUNTIME_RUNTIME_FILE_H
#define FORMATS_RUNTIME_RUNTIME_FILE_H

#include "model/run.h"

#define RUNTIME_FILE "runtime.ini"

typedef struct {
    RuntimeNote note;   // the title is that of any version: "LuaJIT {version}"
    const char *folder; // null for --player
    double order;
    bool common; // part of `--runtime common`

    TextList programs; // that must be on the path
    const char *package, *version_pattern;
    // Commands, with their placeholders still in them. All but `start` may be empty.
    TextList version, build, start, check, settings;
    TextList environment;
    const char *script_error; // what it prints on an error after which it plays on; or null
    bool turns, all_cores;
    double turn_ms;   // shorter turns follow the machine's drift better, but each starts cold
    double max_plays; // how often one process may play a short game

    const char *pools, *ending; // the folder of its pools
    const char *floor;          // what its floor is; or null

    double level_objects, max_level_objects; // the parameter's default and limit
    double max_live;
    double step_ns, spawn_ns;  // rough costs of one object, to foresee a pass's length
    double sibling_ns;         // what each live object adds to a despawn
    Params sizes, quick_sizes; // by scenario: "bullets=500 frames=270"

    // From the command line.
    TextList with;       // files and folders that a user's pool needs
    const char *scene;   // of --scene, as a path in its project; or null
    const char *project; // a copy of that project
} Runtime;
typedef LIST_OF(Runtime) Runtimes;

// With all that a file may leave out.
Runtime runtime_new(const char *name);
// It is named after the folder.
bool runtime_read(const char *folder, Runtime *runtime, Error *error);
// Those under scenarios/players, in their order. A wrong file ends the program with status 2.
Runtimes runtimes_built_in(void);

// What the opening comments of its pools say, the baseline first.
StrategyNotes runtime_pools(const Runtime *runtime);
// The usage of the first of those that is called as this one is, with its file and class; or null.
const char *users_pool_usage(const Runtime *runtime, const char *path);

#endif
