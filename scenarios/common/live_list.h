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
} LiveList;

static inline bool live_list_is_full(const LiveList *live_list) {
    return live_list->count == live_list->capacity;
}

static inline void live_list_create(LiveList *live_list, size_t capacity, size_t object_size) {
    live_list->capacity = capacity;
    live_list->stride = pool_round_up(object_size, 8);
#ifndef GAME_PACKS_OBJECTS
    live_list->objects = GAME_ARRAY(GameObject *, capacity);
#endif
}

// The packed array is made at load, so that it counts as a pool's memory does.
static inline void live_list_load(LiveList *live_list) {
    (void)live_list;
#ifdef GAME_PACKS_OBJECTS
    live_list->packed = (char *)game_allocate(live_list->capacity, live_list->stride);
#endif
}

#ifdef GAME_PACKS_OBJECTS

WORLD_FAST_PATH GameObject *live_list_at(const LiveList *live_list, size_t index) {
    return (GameObject *)(live_list->packed + index * live_list->stride);
}

WORLD_FAST_PATH GameObject *live_list_spawn(LiveList *live_list, GameWorld *world,
                                            const ObjectKind *kind) {
    if (POOL_UNLIKELY(world->object_counts)) {
        counts_acquired(world->object_counts, kind->id);
    }
    return object_reset(kind, live_list_at(live_list, live_list->count++));
}

WORLD_FAST_PATH void live_list_despawn(LiveList *live_list, GameWorld *world,
                                       const ObjectKind *kind, size_t index) {
    if (POOL_UNLIKELY(world->object_counts)) {
        counts_released(world->object_counts, kind->id);
    }
    if (index != --live_list->count) {
        memcpy(live_list_at(live_list, index), live_list_at(live_list, live_list->count),
               live_list->stride);
    }
}

static inline void live_list_drop(LiveList *live_list) {
    POOL_FREE(live_list->packed);
}

#else

WORLD_FAST_PATH GameObject *live_list_at(const LiveList *live_list, size_t index) {
    return live_list->objects[index];
}

WORLD_FAST_PATH GameObject *live_list_spawn(LiveList *live_list, GameWorld *world,
                                            const ObjectKind *kind) {
    GameObject *object = world_spawn(world, kind);
    live_list->objects[live_list->count++] = object;
    return object;
}

WORLD_FAST_PATH void live_list_despawn(LiveList *live_list, GameWorld *world,
                                       const ObjectKind *kind, size_t index) {
    world_despawn(world, kind, live_list->objects[index]);
    live_list->objects[index] = live_list->objects[--live_list->count];
    live_list->objects[live_list->count] = NULL; // or a collector would keep it
}

static inline void live_list_drop(LiveList *live_list) {
    POOL_FREE(live_list->objects);
}

#endif

#endif
