#include "base/names.h"

#include <string.h>
#include <xxhash.h>

static size_t *place_of(const NameIndex *index, const char *name) {
    size_t at = XXH64(name, strlen(name), 0) % index->place_count;
    while (index->places[at] && !text_equal(index->names.items[index->places[at] - 1], name)) {
        at = (at + 1) % index->place_count;
    }
    return &index->places[at];
}

static void add_places(NameIndex *index) {
    memory_free(index->places);
    index->place_count = 4 * index->names.count + 8;
    index->places = NEW(size_t, index->place_count);
    for (size_t i = 0; i < index->names.count; ++i) {
        *place_of(index, index->names.items[i]) = i + 1;
    }
}

size_t name_number(NameIndex *index, const char *name) {
    if (2 * index->names.count >= index->place_count) {
        add_places(index);
    }
    size_t *place = place_of(index, name);
    if (!*place) {
        LIST_PUSH(index->names, name);
        LIST_PUSH(index->uses, 0);
        *place = index->names.count;
    }
    return *place - 1;
}

size_t name_count(NameIndex *index, const char *name) {
    size_t number = name_number(index, name);
    return ++index->uses.items[number];
}
