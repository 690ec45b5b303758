// The live list for the floor: the objects themselves, in an array that never grows.
#ifndef SCENARIOS_COMMON_LIVE_LIST_FLOOR_H
#define SCENARIOS_COMMON_LIVE_LIST_FLOOR_H

#include "../engine/world.h"

typedef struct {
    GameWorld world;
    size_t count, capacity, stride;
    char *objects;
} LiveList;

static inline void live_list_create(LiveList *list, size_t capacity) {
    list->capacity = capacity;
}

// The array is made at load, so that it counts as a pool's memory does.
static inline void live_list_open(LiveList *list, const GameSetup *setup, const ObjectKind *kinds,
                                  size_t kind_count) {
    world_open(&list->world, setup, kinds, kind_count, setup->object_counts);
    list->stride = pool_round_up(setup->object_size, 8);
    list->objects = (char *)game_allocate(list->capacity, list->stride);
}

WORLD_FAST_PATH size_t live_list_count(const LiveList *list) {
    return list->count;
}

WORLD_FAST_PATH GameObject *live_list_at(const LiveList *list, size_t index) {
    return (GameObject *)(list->objects + index * list->stride);
}

WORLD_FAST_PATH GameObject *live_list_spawn(LiveList *list, const ObjectKind *kind) {
    if (POOL_UNLIKELY(list->world.object_counts)) {
        counts_acquired(list->world.object_counts, kind->id);
    }
    return object_reset(kind, live_list_at(list, list->count++));
}

WORLD_FAST_PATH void live_list_despawn(LiveList *list, const ObjectKind *kind, size_t index) {
    if (POOL_UNLIKELY(list->world.object_counts)) {
        counts_released(list->world.object_counts, kind->id);
    }
    if (index != --list->count) {
        memcpy(live_list_at(list, index), live_list_at(list, list->count), list->stride);
    }
}

static inline void live_list_close(LiveList *list) {
    world_close(&list->world);
    POOL_FREE(list->objects);
}

#endif
