#ifndef PROGRAMS_WORKER_TAPE_H
#define PROGRAMS_WORKER_TAPE_H

#include "engine/scenario.h"

// Plays once, and prints the game's part of a tape; scenarios/players/README.md has the format.
void play_to_tape(const Scenario *scenario, GameSetup *setup);

#endif
