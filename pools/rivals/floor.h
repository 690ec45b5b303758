// floor: bullets packed in one array with no pool; shows how much any pool could still win
// form: reference
// only: bullet-hell
// default: yes
#ifndef POOLS_RIVALS_FLOOR_H
#define POOLS_RIVALS_FLOOR_H

#include "../none.h"

// The game keeps its objects by value and fills each gap with the last one. Objects move, so no
// strategy could do this.
#define GAME_PACKS_OBJECTS

#endif
