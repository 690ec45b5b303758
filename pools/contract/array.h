// A growable array of idle objects or blocks, empty when zeroed.
#ifndef POOLS_CONTRACT_ARRAY_H
#define POOLS_CONTRACT_ARRAY_H

#include <stdbool.h>
#include <string.h>

#include "memory.h"

typedef struct {
    void **items;
    size_t count, capacity;
} PoolArray;

// Leaves the least room that holds `room` items, no fewer than it has. False when out of memory.
POOL_SLOW_PATH bool pool_array_fit(PoolArray *array, size_t room) {
    size_t capacity = room > 0 ? pool_capacity_for(room) : 0;
    if (capacity == array->capacity) {
        return true;
    }
    void **items = NULL;
    if (capacity > 0) {
        items = POOL_ALLOCATE_ARRAY(void *, capacity);
        if (!items) {
            return false;
        }
        if (array->count > 0) {
            memcpy(items, array->items, array->count * sizeof(void *));
        }
    }
    POOL_FREE(array->items);
    array->items = items;
    array->capacity = capacity;
    return true;
}

POOL_FAST_PATH bool pool_array_reserve(PoolArray *array, size_t room) {
    return !POOL_UNLIKELY(room > array->capacity) || pool_array_fit(array, room);
}

// There is room.
POOL_FAST_PATH void pool_array_push(PoolArray *array, void *item) {
    array->items[array->count++] = item;
}

POOL_FAST_PATH void *pool_array_pop(PoolArray *array) {
    return array->items[--array->count];
}

#endif
