// A runtime other than C on this machine: whether it is there, its strategies, and how large a game
// it can play.
#ifndef MEASURE_BUILD_RUNTIMES_H
#define MEASURE_BUILD_RUNTIMES_H

#include "formats/runtime/runtime_file.h"
#include "formats/tape/tape.h"
#include "measure/build/strategies.h"

#define PLAYER_RUNTIME "player"

// A built-in one; null for any other name.
const Runtime *runtime_find(const char *name);
// For --player; a command that can't be used ends the program with status 2.
const Runtime *runtime_of_player(const char *command);

// What to install; null if nothing is missing.
const char *runtime_missing(const Runtime *runtime);
// What is installed: "Mono 6.8.0 (Boehm)", "LuaJIT 2.1.0".
const char *runtime_version(const Runtime *runtime);

// The baseline first. A --player has those `named` by --strategy, or else queue.
StrategyList runtime_strategies(const Runtime *runtime, TextList named);
// By the file's ending.
bool runtime_takes_pool(const Runtime *runtime, const char *path);

// The smaller defaults of a built-in game here. A user's settings override them.
Params runtime_defaults(const Runtime *runtime, const char *scenario, bool quick);
// About how long a whole pass takes with no pool.
double runtime_seconds(const Runtime *runtime, const Tape *tape);
// Why the game is too large here, with a size that fits; null if it can be played. `tape` is
// null for a game that tape_record refused.
const char *runtime_refusal(const Runtime *runtime, const Tape *tape, Params params);

#endif
