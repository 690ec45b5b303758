// The live list for a pool whose objects move: the pool is the list.
#ifndef SCENARIOS_COMMON_LIVE_LIST_MOVING_H
#define SCENARIOS_COMMON_LIVE_LIST_MOVING_H

#include "../engine/world.h"

typedef struct {
    GameWorld world;
    size_t capacity; // the pool is not told: it grows, or is pre-warmed, as any other
} LiveList;

static inline void live_list_create(LiveList *list, size_t capacity) {
    list->capacity = capacity;
}

static inline void live_list_open(LiveList *list, const GameSetup *setup, const ObjectKind *kinds,
                                  size_t kind_count) {
    world_open(&list->world, setup, kinds, kind_count, setup->object_counts);
}

WORLD_FAST_PATH size_t live_list_count(const LiveList *list) {
    return packed_count(&list->world.strategy.bodies);
}

WORLD_FAST_PATH GameObject *live_list_at(const LiveList *list, size_t index) {
    return (GameObject *)packed_at(&list->world.strategy.bodies, index);
}

WORLD_FAST_PATH GameObject *live_list_spawn(LiveList *list, const ObjectKind *kind) {
    return world_spawn(&list->world, kind);
}

WORLD_FAST_PATH void live_list_swap(LiveList *list, size_t first, size_t second) {
    packed_swap(&list->world.strategy.bodies, first, second);
}

WORLD_FAST_PATH void live_list_vacate(LiveList *list, const ObjectKind *kind, size_t index) {
    if (POOL_UNLIKELY(list->world.object_counts)) {
        counts_released(list->world.object_counts, kind->id);
    }
    packed_strategy_unbuild(kind, live_list_at(list, index));
}

WORLD_FAST_PATH void live_list_despawn(LiveList *list, const ObjectKind *kind, size_t index) {
    live_list_vacate(list, kind, index);
    packed_release_at(&list->world.strategy.bodies, index);
}

// The last object fills the gap for a moment, and then changes places with the new one.
WORLD_FAST_PATH GameObject *live_list_refill(LiveList *list, const ObjectKind *kind, size_t index) {
    packed_release_at(&list->world.strategy.bodies, index);
    live_list_spawn(list, kind);
    live_list_swap(list, index, live_list_count(list) - 1);
    return live_list_at(list, index);
}

WORLD_FAST_PATH void live_list_truncate(LiveList *list, size_t count) {
    while (live_list_count(list) > count) {
        packed_release_at(&list->world.strategy.bodies, live_list_count(list) - 1);
    }
}

static inline void live_list_close(LiveList *list) {
    world_close(&list->world);
}

#endif
