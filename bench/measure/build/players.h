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

// Builds the built-in ones side by side, to spare player_obstacle the wait.
void players_prebuild(const Runtime *runtime, StrategyList strategies);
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

// One pass that is under way.
typedef struct {
    const char *results;
    Process process;
    PlayerPass pass;
    bool is_silent; // it did not answer in time
} Playing;

Playing player_start(const Player *player, const Tape *tape, PlayerPass pass);
// In PASS_TURNS: waits until the player is ready for a turn. False if it never will be.
bool player_await(const Player *player, Playing *playing);
// Lets it play until so many frames are done. The first turn, to 0, is the load.
void player_give_turn(const Playing *playing, uint32_t frames);
// Waits for its end. The error has the player's last lines of output.
PlayOutcome player_finish(const Player *player, Playing *playing, const Tape *tape, Samples digests,
                          PlayerResults *results, Error *error);
// Runs one process to its end.
PlayOutcome player_play(const Player *player, const Tape *tape, Samples digests, PlayerPass pass,
                        PlayerResults *results, Error *error);
// Plays one object that lives for two seconds.
PlayOutcome player_try(const Runtime *runtime, const StrategyInfo *strategy, Error *error);

#endif
