#include "base/list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double key;
    size_t index;
} Place;

static int compare_places(const void *a, const void *b) {
    const Place *left = a;
    const Place *right = b;
    if (left->key != right->key) {
        return left->key < right->key ? -1 : 1;
    }
    return (left->index > right->index) - (left->index < right->index);
}

void *sorted_by_keys(const void *items, size_t item_size, Samples keys) {
    Place *places = NEW(Place, keys.count);
    for (size_t i = 0; i < keys.count; ++i) {
        places[i] = (Place){.key = isnan(keys.items[i]) ? INFINITY : keys.items[i], .index = i};
    }
    qsort(places, keys.count, sizeof *places, compare_places);
    char *sorted = memory_alloc(keys.count, item_size);
    for (size_t i = 0; i < keys.count; ++i) {
        memcpy(sorted + i * item_size, (const char *)items + places[i].index * item_size,
               item_size);
    }
    memory_free(places);
    memory_free(keys.items);
    return sorted;
}
