// Builds the players, and has one play a tape.
#ifndef MEASURE_BUILD_PLAYERS_H
#define MEASURE_BUILD_PLAYERS_H

#include "base/process.h"
#include "formats/tape/player_results.h"
#include "measure/build/runtimes.h"

// One strategy in one runtime, ready to start.
typedef struct {
    const char *strategy; // the last argument
    Launch launch;        // without the four arguments of a pass; the caller sets its timeout
} Player;

// Cached. A user's pool that does not compile ends the program with status 2.
Player player_build(const Runtime *runtime, const StrategyInfo *strategy);

typedef enum {
    PLAYED,
    PLAYED_WRONG, // it differs from `digests`, which are those of tape_digests
    PLAYER_DIED   // it crashed, hung, printed a script error or left results that are not whole
} PlayOutcome;

// Runs one process to its end. The error has the player's last lines of output.
PlayOutcome player_play(const Player *player, const Tape *tape, Samples digests, PlayerPass pass,
                        PlayerResults *results, Error *error);

#endif
