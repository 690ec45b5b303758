// The ways in which a scenario program can play its game; protocol/worker.h describes each.
#ifndef PROGRAMS_WORKER_PLAY_H
#define PROGRAMS_WORKER_PLAY_H

#include "engine/scenario.h"

void play_once(const Scenario *scenario, const GameSetup *setup, bool with_digest);
void play_counted(const Scenario *scenario, GameSetup *setup);
void play_for_memory(const Scenario *scenario, GameSetup *setup);
// scenarios/players/README.md has the format of a tape.
void play_to_tape(const Scenario *scenario, GameSetup *setup);
// `extra_work` is how many steps of arithmetic to add per frame, for calibrating the gate.
void play_in_lockstep(const Scenario *scenario, const GameSetup *setup, double extra_work,
                      bool warm);

// Lets the game's threads work for the rest of a frame.
static inline void play_rest(const Scenario *scenario, const GameSetup *setup, Game *game) {
    if (scenario->rest) {
        scenario->rest(game, 1000000000U / setup->fps);
    }
}

#endif
