// Builds the players, and has one play a tape.
#ifndef MEASURE_BUILD_PLAYERS_H
#define MEASURE_BUILD_PLAYERS_H

#include "base/process.h"
#include "formats/tape/player_results.h"
#include "measure/build/runtimes.h"

// One strategy in one runtime, ready to start.
typedef struct {
    const char *strategy;     // the last argument
    const char *script_error; // as its runtime's
    Launch launch;            // without the four arguments of a pass; the caller sets its timeout
} Player;

// Builds it, unless that is cached. Returns why it can't be had here, as a sentence; or null. A
// user's pool that does not compile ends the program with status 2.
const char *player_obstacle(const Runtime *runtime, const StrategyInfo *strategy);
// One of the runtime's commands, for this strategy, which is built first.
Launch player_command(const Runtime *runtime, TextList command, const StrategyInfo *strategy);
Player player_build(const Runtime *runtime, const StrategyInfo *strategy);
// With the version and the settings that it has here.
RuntimeNote player_note(const Runtime *runtime);

typedef enum {
    PLAYED,
    PLAYED_WRONG, // it differs from `digests`, which are those of tape_digests
    PLAYER_DIED   // it crashed, hung, printed a script error or left results that are not whole
} PlayOutcome;

// Runs one process to its end. The error has the player's last lines of output.
PlayOutcome player_play(const Player *player, const Tape *tape, Samples digests, PlayerPass pass,
                        PlayerResults *results, Error *error);
// Plays one object that lives for two seconds.
PlayOutcome player_try(const Runtime *runtime, const StrategyInfo *strategy, Error *error);

#endif
