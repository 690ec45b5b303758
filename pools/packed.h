// packed: live objects side by side in one array, found by handles; objects move
// default: yes
// form: moving
// only: bullet-hell, crowd
//
// One header with no dependency, for C11 and C++. One thread uses one pool at a time.
//
//     Packed shots;
//     packed_init(&shots, sizeof(Shot), alignof(Shot));
//     PackedHandle handle;
//     Shot *shot = packed_acquire(&shots, &handle);   // null when out of memory
//     for (size_t i = 0; i < packed_count(&shots); ++i) update(packed_at(&shots, i));
//     shot = packed_get(&shots, handle);              // null once it has been released
//     packed_release(&shots, handle);                 // the last object fills the gap
//     packed_destroy(&shots);
//
// Objects are moved as bytes. A pointer to one lasts until the pool next changes: keep the handle.
//
// Define any of these before including it:
//   PACKED_CHECKED        misuse is a named error, and AddressSanitizer sees unused places as freed
//   PACKED_MISUSE(what)   what a checked build does then, instead of printing `what` and aborting
//   PACKED_REALLOCATE(block, old_size, size) and PACKED_FREE(block)   instead of realloc and free
#ifndef POOLS_PACKED_H
#define POOLS_PACKED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(POOL_CHECKED) && !defined(PACKED_CHECKED)
#define PACKED_CHECKED
#endif

#ifndef PACKED_REALLOCATE
#define PACKED_REALLOCATE(block, old_size, size) realloc(block, size)
#define PACKED_FREE(block) free(block)
#endif

#ifdef __GNUC__
#define PACKED_SLOW_PATH static __attribute__((noinline, unused))
#define PACKED_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define PACKED_SLOW_PATH static inline
#define PACKED_UNLIKELY(condition) (condition)
#endif

// An id is used again and again, each time with the next generation. All zeros is never valid.
typedef struct {
    uint32_t id, generation;
} PackedHandle;

// A handle is valid if its id leads to a live place that has this very handle.
typedef struct {
    char *objects;
    size_t count, stride;
    // By place. Those past `count` wait for the next objects. One with generation 0 has no id yet.
    PackedHandle *handles;
    uint32_t *places; // by id
    size_t capacity, handle_room, id_count, id_room;
    size_t align, memory_bytes;
    char *memory; // holds the objects, after padding
} Packed;

enum { PACKED_FIRST_CAPACITY = 16, PACKED_MAX_COUNT = INT32_MAX };

// Checks

#ifdef PACKED_CHECKED
#ifndef PACKED_MISUSE
#include <stdio.h>
#define PACKED_MISUSE(what) (fprintf(stderr, "packed: %s\n", what), abort())
#endif
// True if the condition holds. Otherwise it names the misuse, and the call is refused.
#define PACKED_REQUIRE(condition, what) ((condition) || (PACKED_MISUSE(what), false))

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define PACKED_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(PACKED_POISONS)
#include <sanitizer/asan_interface.h>
#define PACKED_POISON(start, size) __asan_poison_memory_region(start, size)
#define PACKED_UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#endif
#else
#define PACKED_REQUIRE(condition, what) true
#endif

#ifndef PACKED_POISON
#define PACKED_POISON(start, size) ((void)0)
#define PACKED_UNPOISON(start, size) ((void)0)
#endif

#define PACKED_HAS_PLACE(packed, place)                                                            \
    PACKED_REQUIRE((place) < (packed)->count, "no such place: it is past the last live object")

// Setting up and growing

// Allocates nothing. False if `size` is 0 or absurd, or `align` is not a power of two.
static inline bool packed_init(Packed *packed, size_t size, size_t align) {
    memset(packed, 0, sizeof *packed);
    bool power_of_two = align > 0 && (align & (align - 1)) == 0;
    if (size == 0 || !power_of_two || size > SIZE_MAX / 8 || align > SIZE_MAX / 8) {
        return false;
    }
    packed->stride = (size + align - 1) / align * align;
    packed->align = align;
    return true;
}

static inline bool packed_resize_objects(Packed *packed, size_t capacity) {
    size_t old_padding = packed->memory ? (size_t)(packed->objects - packed->memory) : 0;
    size_t live_bytes = packed->count * packed->stride;
    size_t bytes = packed->align + capacity * packed->stride;
    PACKED_UNPOISON(packed->memory, packed->memory_bytes);
    char *memory = (char *)PACKED_REALLOCATE(packed->memory, packed->memory_bytes, bytes);
    if (!memory) {
        return false;
    }
    size_t padding = (packed->align - (uintptr_t)memory % packed->align) % packed->align;
    if (padding != old_padding) {
        memmove(memory + padding, memory + old_padding, live_bytes);
    }
    packed->memory = memory;
    packed->memory_bytes = bytes;
    packed->objects = memory + padding;
    packed->capacity = capacity;
    PACKED_POISON(packed->objects + live_bytes, capacity * packed->stride - live_bytes);
    return true;
}

static inline bool packed_make_room_for_ids(Packed *packed, size_t room) {
    if (room <= packed->id_room) {
        return true;
    }
    uint32_t *places = (uint32_t *)PACKED_REALLOCATE(
        packed->places, packed->id_room * sizeof *places, room * sizeof *places);
    if (places) {
        packed->places = places;
        packed->id_room = room;
    }
    return places != NULL;
}

// Room for it has been made.
static inline PackedHandle packed_new_id(Packed *packed) {
    PackedHandle handle = {(uint32_t)packed->id_count++, 1};
    packed->places[handle.id] = 0;
    return handle;
}

static inline bool packed_make_room_for_handles(Packed *packed, size_t room) {
    if (room <= packed->handle_room) {
        return true;
    }
    size_t ids = packed->id_count + (room - packed->handle_room);
    if (ids > PACKED_MAX_COUNT || !packed_make_room_for_ids(packed, ids)) {
        return false;
    }
    PackedHandle *handles = (PackedHandle *)PACKED_REALLOCATE(
        packed->handles, packed->handle_room * sizeof *handles, room * sizeof *handles);
    if (!handles) {
        return false;
    }
    packed->handles = handles;
    while (packed->handle_room < room) {
        handles[packed->handle_room++] = packed_new_id(packed);
    }
    return true;
}

static inline bool packed_grow_to(Packed *packed, size_t capacity) {
    bool possible = packed->stride > 0 && capacity <= PACKED_MAX_COUNT &&
                    capacity <= SIZE_MAX / 2 / (packed->stride + sizeof(PackedHandle));
    return possible && packed_make_room_for_handles(packed, capacity) &&
           packed_resize_objects(packed, capacity);
}

// After this, acquiring `count` more objects allocates nothing, and causes no page fault.
static inline bool packed_reserve(Packed *packed, size_t count) {
    if (count <= packed->capacity - packed->count) {
        return true;
    }
    // By an eighth at least, or each of many small reserves would move every object.
    size_t wanted = packed->count + count;
    size_t least = packed->capacity + packed->capacity / 8;
    if (count > PACKED_MAX_COUNT || !packed_grow_to(packed, wanted > least ? wanted : least)) {
        return false;
    }
    char *unused = packed->objects + packed->count * packed->stride;
    size_t bytes = (packed->capacity - packed->count) * packed->stride;
    PACKED_UNPOISON(unused, bytes);
    memset(unused, 0, bytes);
    PACKED_POISON(unused, bytes);
    return true;
}

static inline void packed_free_objects(Packed *packed) {
    PACKED_UNPOISON(packed->memory, packed->memory_bytes);
    PACKED_FREE(packed->memory);
    packed->objects = packed->memory = NULL;
    packed->count = packed->capacity = packed->memory_bytes = 0;
}

// Gives back the room of all but the live objects. The handles' tables stay, as they alone know
// which generations have been used.
static inline void packed_trim(Packed *packed) {
    if (packed->count == 0) {
        packed_free_objects(packed);
    } else if (packed->count < packed->capacity) {
        packed_resize_objects(packed, packed->count); // if this fails, the larger array serves
    }
}

// Frees live objects too. What is left is an empty pool, to which no earlier handle may be given.
static inline void packed_destroy(Packed *packed) {
    packed_free_objects(packed);
    PACKED_FREE(packed->handles);
    PACKED_FREE(packed->places);
    packed_init(packed, packed->stride, packed->align);
}

// Finding objects

static inline size_t packed_count(const Packed *packed) {
    return packed->count;
}

static inline size_t packed_capacity(const Packed *packed) {
    return packed->capacity;
}

// `place` is below the count. The objects are an array, which starts at place 0.
static inline void *packed_at(const Packed *packed, size_t place) {
    return PACKED_HAS_PLACE(packed, place) ? packed->objects + place * packed->stride : NULL;
}

static inline PackedHandle packed_handle_at(const Packed *packed, size_t place) {
    PackedHandle none = {0, 0};
    return PACKED_HAS_PLACE(packed, place) ? packed->handles[place] : none;
}

// The object's place; or the count, if it has been released.
static inline size_t packed_place_of(const Packed *packed, PackedHandle handle) {
    size_t place = handle.id < packed->id_count ? packed->places[handle.id] : packed->count;
    bool valid = place < packed->count && packed->handles[place].id == handle.id &&
                 packed->handles[place].generation == handle.generation;
    return valid ? place : packed->count;
}

// Null once it has been released.
static inline void *packed_get(const Packed *packed, PackedHandle handle) {
    size_t place = packed_place_of(packed, handle);
    return place < packed->count ? packed_at(packed, place) : NULL;
}

// Acquiring and releasing

// Makes sure that the place after the last object exists and has a handle.
PACKED_SLOW_PATH bool packed_prepare_place(Packed *packed) {
    if (packed->count == packed->capacity &&
        !packed_grow_to(packed, packed->capacity + packed->capacity / 2 + PACKED_FIRST_CAPACITY)) {
        return false;
    }
    // An id that has run out of generations is retired, or an old handle would come back to life.
    if (packed->handles[packed->count].generation == 0) {
        if (packed->id_count == PACKED_MAX_COUNT ||
            !packed_make_room_for_ids(packed, packed->id_count + 1)) {
            return false;
        }
        packed->handles[packed->count] = packed_new_id(packed);
    }
    return true;
}

// A new last object, whose bytes are unspecified. `handle` may be null. When out of memory the
// result is null, and the handle is not valid.
static inline void *packed_acquire(Packed *packed, PackedHandle *handle) {
    size_t place = packed->count;
    if (PACKED_UNLIKELY(place == packed->capacity || packed->handles[place].generation == 0) &&
        !packed_prepare_place(packed)) {
        if (handle) {
            handle->id = handle->generation = 0;
        }
        return NULL;
    }
    packed->places[packed->handles[place].id] = (uint32_t)place;
    packed->count = place + 1;
    if (handle) {
        *handle = packed->handles[place];
    }
    PACKED_UNPOISON(packed_at(packed, place), packed->stride);
    return packed_at(packed, place);
}

static inline void packed_put_handle(Packed *packed, size_t place, PackedHandle handle) {
    packed->handles[place] = handle;
    packed->places[handle.id] = (uint32_t)place;
}

// The last object moves to `place`, so a loop that releases looks at the same place again.
static inline void packed_release_at(Packed *packed, size_t place) {
    if (!PACKED_HAS_PLACE(packed, place)) {
        return;
    }
    size_t last = packed->count - 1;
    PackedHandle next_use = packed->handles[place];
    ++next_use.generation;
    packed_put_handle(packed, place, packed->handles[last]);
    packed->handles[last] = next_use;
    if (place != last) {
        memcpy(packed_at(packed, place), packed_at(packed, last), packed->stride);
    }
    PACKED_POISON(packed_at(packed, last), packed->stride);
    packed->count = last;
}

// False, with nothing done, if the object has gone already, or the handle is null: all zeros.
static inline bool packed_release(Packed *packed, PackedHandle handle) {
    size_t place = packed_place_of(packed, handle);
    if (place == packed->count) {
        return false;
    }
    packed_release_at(packed, place);
    return true;
}

// Two objects change places and keep their handles, as for sorting.
static inline void packed_swap(Packed *packed, size_t first, size_t second) {
    if (!PACKED_HAS_PLACE(packed, first > second ? first : second) || first == second) {
        return;
    }
    PackedHandle handle = packed->handles[first];
    packed_put_handle(packed, first, packed->handles[second]);
    packed_put_handle(packed, second, handle);
    char *a = (char *)packed_at(packed, first);
    char *b = (char *)packed_at(packed, second);
    // Copies of a fixed size compile to plain moves.
    char piece[16];
    size_t done = 0;
    for (; done + sizeof piece <= packed->stride; done += sizeof piece) {
        memcpy(piece, a + done, sizeof piece);
        memcpy(a + done, b + done, sizeof piece);
        memcpy(b + done, piece, sizeof piece);
    }
    for (; done < packed->stride; ++done) {
        char byte = a[done];
        a[done] = b[done];
        b[done] = byte;
    }
}

#endif

// poolbench plays it through an adapter.
#ifdef POOL_BLOCK_CONTRACT
#include "moving/packed_strategy.h"
#endif
