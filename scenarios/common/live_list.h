// A game's live objects, in the order of their updates, with the world that they come from. The
// last object fills each gap. A game that reaches its objects only through this list, and keeps no
// pointer to one while others come and go, can also play a pool whose objects move.
//
//   live_list_create(list, capacity)         in the game's create; it never holds more
//   live_list_open(list, setup, kinds, n)    in its load, in place of world_open
//   live_list_count(list), live_list_at(list, index)
//   live_list_spawn(list, kind)              a new last object
//   live_list_despawn(list, kind, index)
//   live_list_close(list)                    when it is empty
//
// For a game that keeps an order of its own, which the floor can't play:
//   live_list_swap(list, first, second)
//   live_list_vacate(list, kind, index)      despawns an object and leaves a gap
//   live_list_refill(list, kind, index)      spawns one into a gap
//   live_list_truncate(list, count)          cuts off the gaps at the end
#ifndef SCENARIOS_COMMON_LIVE_LIST_H
#define SCENARIOS_COMMON_LIVE_LIST_H

#if defined(POOL_MOVES_OBJECTS)
#include "live_list_moving.h"
#elif defined(GAME_PACKS_OBJECTS)
#include "live_list_floor.h"
#else
#include "live_list_pointers.h"
#endif

WORLD_FAST_PATH bool live_list_is_full(const LiveList *list) {
    return live_list_count(list) == list->capacity;
}

#endif
