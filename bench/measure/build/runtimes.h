// The runtimes other than C: what each needs, which pools it has, and how large a game it can play.
#ifndef MEASURE_BUILD_RUNTIMES_H
#define MEASURE_BUILD_RUNTIMES_H

#include "formats/tape/tape.h"
#include "measure/build/strategies.h"

typedef enum { LANGUAGE_GDSCRIPT, LANGUAGE_CSHARP, LANGUAGE_LUA, LANGUAGE_UNKNOWN } Language;

typedef struct {
    const char *name; // as --runtime spells it; "player" for --player
    Language language;
    const char *program, *package;
    // With the option, the program prints its version after the mark; in the title it is VERSION.
    const char *version_option, *version_mark, *title;
    double level_objects, max_level_objects; // the parameter's default and limit
    double max_live;
    double step_ns, spawn_ns; // rough costs of one object, to foresee a pass's length
    double sibling_ns;        // what each live object adds to a despawn
    TextList command;         // of --player
    const char *scene;        // of --scene, as a path in its project; or null
    const char *project;      // a copy of that project
} Runtime;

// godot, mono, dotnet and luajit.
TextList runtime_names(void);
// Null for any other name.
const Runtime *runtime_find(const char *name);
// For --player; a command that can't be used ends the program with status 2.
const Runtime *runtime_of_player(const char *command);
// For --scene: Godot, with that scene as every kind's object. A scene that can't be played ends
// the program with status 2. It is in scene.c.
const Runtime *runtime_of_scene(const char *path);

// What to install; null if nothing is missing.
const char *runtime_missing(const Runtime *runtime);
// What is installed: "Godot 3.2.3", "Mono 6.8.0 (Boehm)", ".NET 10.0.12", "LuaJIT 2.1.0".
const char *runtime_version(const Runtime *runtime);

// The baseline first. A --player has those `named` by --strategy, or else queue.
StrategyList runtime_strategies(const Runtime *runtime, TextList named);
// By a file's ending: .gd, .cs or .lua.
Language language_of_pool(const char *path);

// The smaller defaults of a built-in game here. A user's settings override them.
Params runtime_defaults(const Runtime *runtime, const char *scenario, bool quick);
// About how long one pass takes with no pool.
double runtime_seconds(const Runtime *runtime, const Tape *tape);
// Why the game is too large here, with a size that fits; null if it can be played. `tape` is
// null for a game that tape_record refused.
const char *runtime_refusal(const Runtime *runtime, const Tape *tape, Params params);

#endif
