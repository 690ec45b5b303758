// The live list for objects that stay put: an array of pointers to them.
#ifndef SCENARIOS_COMMON_LIVE_LIST_POINTERS_H
#define SCENARIOS_COMMON_LIVE_LIST_POINTERS_H

#include "../engine/world.h"

typedef struct {
    GameWorld world;
    size_t count, capacity;
    GameObject **objects;
} LiveList;

static inline void live_list_create(LiveList *list, size_t capacity) {
    list->capacity = capacity;
    list->objects = GAME_ARRAY(GameObject *, capacity);
}

static inline void live_list_open(LiveList *list, const GameSetup *setup, const ObjectKind *kinds,
                                  size_t kind_count) {
    world_open(&list->world, setup, kinds, kind_count, setup->object_counts);
}

WORLD_FAST_PATH size_t live_list_count(const LiveList *list) {
    return list->count;
}

WORLD_FAST_PATH GameObject *live_list_at(const LiveList *list, size_t index) {
    return list->objects[index];
}

WORLD_FAST_PATH GameObject *live_list_spawn(LiveList *list, const ObjectKind *kind) {
    GameObject *object = world_spawn(&list->world, kind);
    list->objects[list->count++] = object;
    return object;
}

// Pointers to objects that have gone are cleared, or a collector would keep them.
WORLD_FAST_PATH void live_list_despawn(LiveList *list, const ObjectKind *kind, size_t index) {
    world_despawn(&list->world, kind, list->objects[index]);
    list->objects[index] = list->objects[--list->count];
    list->objects[list->count] = NULL;
}

WORLD_FAST_PATH void live_list_swap(LiveList *list, size_t first, size_t second) {
    GameObject *object = list->objects[first];
    list->objects[first] = list->objects[second];
    list->objects[second] = object;
}

WORLD_FAST_PATH void live_list_vacate(LiveList *list, const ObjectKind *kind, size_t index) {
    world_despawn(&list->world, kind, list->objects[index]);
    list->objects[index] = NULL;
}

WORLD_FAST_PATH GameObject *live_list_refill(LiveList *list, const ObjectKind *kind, size_t index) {
    list->objects[index] = world_spawn(&list->world, kind);
    return list->objects[index];
}

WORLD_FAST_PATH void live_list_truncate(LiveList *list, size_t count) {
    list->count = count;
}

static inline void live_list_close(LiveList *list) {
    world_close(&list->world);
    POOL_FREE(list->objects);
}

#endif
