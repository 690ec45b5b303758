// A game's live objects, in the order of their updates; the last one fills each gap. It is a list
// of pointers to the strategy's objects, or for the floor, the objects themselves in one array.
#ifndef COMMON_LIVE_LIST_H
#define COMMON_LIVE_LIST_H

#include "../engine/world.h"

typedef struct {
    size_t count, capacity;
    GameObject **objects;
    char *packed;
    size_t stride;
} GameLineup;

static inline bool lineup_is_full(const GameLineup *lineup) {
    return lineup->count == lineup->capacity;
}

static inline void lineup_create(GameLineup *lineup, size_t capacity, size_t object_size) {
    lineup->capacity = capacity;
    lineup->stride = pool_round_up(object_size, 8);
#ifndef GAME_PACKS_OBJECTS
    lineup->objects = GAME_ARRAY(GameObject *, capacity);
#endif
}

// The packed array is made at load, so that it counts as a pool's memory does.
static inline void lineup_load(GameLineup *lineup) {
    (void)lineup;
#ifdef GAME_PACKS_OBJECTS
    lineup->packed = (char *)game_allocate(lineup->capacity, lineup->stride);
#endif
}

#ifdef GAME_PACKS_OBJECTS

WORLD_FAST_PATH GameObject *lineup_at(const GameLineup *lineup, size_t index) {
    return (GameObject *)(lineup->packed + index * lineup->stride);
}

WORLD_FAST_PATH GameObject *lineup_spawn(GameLineup *lineup, GameWorld *world,
                                         const ObjectKind *kind) {
    if (POOL_UNLIKELY(world->census)) {
        census_acquired(world->census, kind->id);
    }
    return object_reset(kind, lineup_at(lineup, lineup->count++));
}

WORLD_FAST_PATH void lineup_despawn(GameLineup *lineup, GameWorld *world, const ObjectKind *kind,
                                    size_t index) {
    if (POOL_UNLIKELY(world->census)) {
        census_released(world->census, kind->id);
    }
    if (index != --lineup->count) {
        memcpy(lineup_at(lineup, index), lineup_at(lineup, lineup->count), lineup->stride);
    }
}

static inline void lineup_drop(GameLineup *lineup) {
    POOL_FREE(lineup->packed);
}

#else

WORLD_FAST_PATH GameObject *lineup_at(const GameLineup *lineup, size_t index) {
    return lineup->objects[index];
}

WORLD_FAST_PATH GameObject *lineup_spawn(GameLineup *lineup, GameWorld *world,
                                         const ObjectKind *kind) {
    GameObject *object = world_spawn(world, kind);
    lineup->objects[lineup->count++] = object;
    return object;
}

WORLD_FAST_PATH void lineup_despawn(GameLineup *lineup, GameWorld *world, const ObjectKind *kind,
                                    size_t index) {
    world_despawn(world, kind, lineup->objects[index]);
    lineup->objects[index] = lineup->objects[--lineup->count];
    lineup->objects[lineup->count] = NULL; // or a collector would keep it
}

static inline void lineup_drop(GameLineup *lineup) {
    POOL_FREE(lineup->objects);
}

#endif

#endif
