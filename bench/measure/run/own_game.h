// A run of the user's own Godot project: a whole game, or one scene with no game.
#ifndef MEASURE_RUN_OWN_GAME_H
#define MEASURE_RUN_OWN_GAME_H

#include "measure/plan/request.h"

bool request_is_own_game(const Request *request);
// Bad usage, and a project that can't be played, end the program with status 2.
Run own_game_measure(const Request *request);

#endif
