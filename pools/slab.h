// slab: chunks of blocks and a separate stack of free pointers; an idle block is never touched
// default: yes
// form: block-pool
//
// One header with no dependency, for C11 and C++. One thread uses one pool at a time.
//
//     Slab shots;
//     slab_init(&shots, sizeof(Shot), alignof(Shot));
//     Shot *shot = slab_acquire(&shots);   // null when out of memory; it never moves
//     slab_release(&shots, shot);
//     slab_destroy(&shots);
//
// Define any of these before including it:
//   SLAB_CHECKED        misuse is a named error, and AddressSanitizer sees idle blocks as freed
//   SLAB_MISUSE(what)   what a checked build does then, instead of printing `what` and aborting
//   SLAB_HUGE_PAGES     large pools ask Linux for 2 MiB pages
//   SLAB_REALLOCATE(block, old_size, size) and SLAB_FREE(block)   instead of realloc and free
#ifndef POOLS_SLAB_H
#define POOLS_SLAB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(POOL_CHECKED) && !defined(SLAB_CHECKED)
#define SLAB_CHECKED
#endif

#ifndef SLAB_REALLOCATE
#define SLAB_REALLOCATE(block, old_size, size) realloc(block, size)
#define SLAB_FREE(block) free(block)
#endif

#ifdef __GNUC__
#define SLAB_SLOW_PATH static __attribute__((noinline, unused))
#define SLAB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define SLAB_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define SLAB_SLOW_PATH static inline
#define SLAB_UNLIKELY(condition) (condition)
#define SLAB_ASSUME(condition) ((void)0)
#endif

// A type of its own, so that the compiler knows that the stack overlaps nothing else.
typedef struct SlabBlock SlabBlock;

typedef struct {
    char *blocks;
    size_t count;
    unsigned char *marks; // a bit for each block: was it live at the last survey?
    void *memory;         // to free
} SlabChunk;

// An idle block is either on the stack or fresh. The fresh ones are all those from `fresh_index` of
// `fresh_chunk` on, in order of address, and they refill the stack when it is empty.
typedef struct {
    SlabBlock **top, **stack; // equal when it is empty; it has room for every block
    SlabBlock **top_if_idle;  // where `top` is when no block is live; null if that doesn't matter
    size_t fresh_count, fresh_chunk, fresh_index;
    size_t stride, align, capacity;
    SlabChunk *chunks; // in order of address
    size_t chunk_count, chunk_room;
    bool fixed;
} Slab;

enum {
    SLAB_PAGE = 4096,
    SLAB_HUGE_PAGE = 2 << 20,
    // A pool doubles until its chunks are this large, then grows by a twelfth.
    SLAB_STEADY_CHUNK = 32768,
    SLAB_GROWTH_DIVISOR = 12,
    SLAB_REFILL = 128, // fresh blocks that are stacked at a time
    SLAB_FEW = 512     // the order of so few blocks does not matter
};

// Arithmetic

#define SLAB_ROUND_UP(size, align) (((size_t)(size) + (align)-1) / (align) * (align))

static inline size_t slab_min(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t slab_max(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline char *slab_align_pointer(char *pointer, size_t align) {
    uintptr_t address = (uintptr_t)pointer;
    return pointer + (SLAB_ROUND_UP(address, align) - address);
}

static inline bool slab_bit(const unsigned char *bits, size_t index) {
    return (bits[index / 8] & (1U << (index % 8))) != 0;
}

static inline void slab_flip_bit(unsigned char *bits, size_t index) {
    bits[index / 8] ^= (unsigned char)(1U << (index % 8));
}

// A chunk ends with two sets of bits: its marks, and the live blocks as a checked build knows them.
// A plain build has both too, so that the two builds lay memory out alike.
#define SLAB_BIT_SET_BYTES(count) ((size_t)(count) / 8 + 1)
#define SLAB_BITS_BYTES(count) (2 * SLAB_BIT_SET_BYTES(count))

// How many chunks start at or below this address.
static inline size_t slab_chunks_up_to(const Slab *slab, const void *address) {
    size_t low = 0;
    size_t high = slab->chunk_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)slab->chunks[middle].blocks <= (uintptr_t)address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Checks

#ifdef SLAB_CHECKED
#ifndef SLAB_MISUSE
#include <stdio.h>
#define SLAB_MISUSE(what) (fprintf(stderr, "slab: %s\n", what), abort())
#endif

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define SLAB_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(SLAB_POISONS)
#include <sanitizer/asan_interface.h>
#define SLAB_POISON(start, size) __asan_poison_memory_region(start, size)
#define SLAB_UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#endif
#endif

#ifndef SLAB_POISON
#define SLAB_POISON(start, size) ((void)0)
#define SLAB_UNPOISON(start, size) ((void)0)
#endif

#ifdef SLAB_CHECKED
typedef struct {
    unsigned char *bits; // null if the pointer is not a block of this pool
    size_t index;
} SlabLiveBit;

static inline SlabLiveBit slab_live_bit(const Slab *slab, const void *block) {
    SlabLiveBit bit = {NULL, 0};
    size_t chunks = slab_chunks_up_to(slab, block);
    if (slab->chunks && chunks > 0) {
        const SlabChunk *chunk = &slab->chunks[chunks - 1];
        size_t offset = (uintptr_t)block - (uintptr_t)chunk->blocks;
        if (offset < chunk->count * slab->stride && offset % slab->stride == 0) {
            bit.bits = chunk->marks + SLAB_BIT_SET_BYTES(chunk->count);
            bit.index = offset / slab->stride;
        }
    }
    return bit;
}

// False, with the misuse named, unless the block is live.
static inline bool slab_may_release(const Slab *slab, const void *block) {
    SlabLiveBit bit = slab_live_bit(slab, block);
    if (!bit.bits) {
        SLAB_MISUSE("foreign pointer: not a block of this pool");
        return false;
    }
    if (!slab_bit(bit.bits, bit.index)) {
        SLAB_MISUSE("double release: the block is idle already");
        return false;
    }
    return true;
}

static inline void slab_note_change(const Slab *slab, const void *block, bool now_live) {
    SlabLiveBit bit = slab_live_bit(slab, block);
    if (bit.bits) {
        slab_flip_bit(bit.bits, bit.index);
    }
    if (now_live) {
        SLAB_UNPOISON(block, slab->stride);
    } else {
        SLAB_POISON(block, slab->stride);
    }
}
#else
#define slab_may_release(slab, block) true
#define slab_note_change(slab, block, now_live) ((void)0)
#endif

// Setting up and growing

// Allocates nothing. False if `size` is 0 or absurd, or `align` is not a power of two.
static inline bool slab_init(Slab *slab, size_t size, size_t align) {
    memset(slab, 0, sizeof *slab);
    bool power_of_two = align > 0 && (align & (align - 1)) == 0;
    if (size == 0 || !power_of_two || slab_max(size, align) > SIZE_MAX / 8) {
        slab->fixed = true; // so that it stays empty
        return false;
    }
    slab->stride = SLAB_ROUND_UP(size, align);
    slab->align = align;
    return true;
}

static inline size_t slab_capacity(const Slab *slab) {
    return slab->capacity;
}

static inline size_t slab_stacked_count(const Slab *slab) {
    return (size_t)(slab->top - slab->stack);
}

static inline size_t slab_idle_count(const Slab *slab) {
    return slab_stacked_count(slab) + slab->fresh_count;
}

static inline size_t slab_live_count(const Slab *slab) {
    return slab->capacity - slab_idle_count(slab);
}

// With no block live, every block that is not fresh is on the stack.
static inline void slab_set_top_if_idle(Slab *slab) {
    size_t used = slab->capacity - slab->fresh_count;
    slab->top_if_idle = used > SLAB_FEW ? slab->stack + used : NULL;
}

// Stacks up to `most` fresh blocks of one chunk; backwards, so that they come out in order.
static inline void slab_stack_fresh(Slab *slab, size_t most) {
    const SlabChunk *chunk = &slab->chunks[slab->fresh_chunk];
    size_t count = slab_min(chunk->count - slab->fresh_index, most);
    char *block = chunk->blocks + slab->fresh_index * slab->stride;
    for (SlabBlock **place = slab->top + count; place != slab->top; block += slab->stride) {
        *--place = (SlabBlock *)block;
    }
    slab->top += count;
    slab->fresh_count -= count;
    slab->fresh_index += count;
    if (slab->fresh_index == chunk->count) {
        ++slab->fresh_chunk;
        slab->fresh_index = 0;
    }
    slab_set_top_if_idle(slab);
}

static inline void slab_stack_all_fresh(Slab *slab) {
    while (slab->fresh_count > 0) {
        slab_stack_fresh(slab, SIZE_MAX);
    }
}

// `memory` has room for the padding to `align`, the blocks and their bits.
static inline void slab_add_chunk(Slab *slab, char *memory, size_t count, size_t align) {
    slab_stack_all_fresh(slab); // so that only the new chunk is fresh
    char *blocks = slab_align_pointer(memory, align);
    size_t place = slab_chunks_up_to(slab, blocks);
    SlabChunk *chunk = &slab->chunks[place];
    memmove(chunk + 1, chunk, (slab->chunk_count - place) * sizeof *chunk);
    ++slab->chunk_count;
    chunk->blocks = blocks;
    chunk->count = count;
    chunk->marks = (unsigned char *)blocks + count * slab->stride;
    chunk->memory = memory;
    memset(chunk->marks, 0, SLAB_BITS_BYTES(count));
    SLAB_POISON(blocks, count * slab->stride);
    slab->capacity += count;
    slab->fresh_count = count;
    slab->fresh_chunk = place;
}

// The bytes that slab_init_fixed needs for `count` blocks, however they are aligned: the chunk's
// entry, the stack, the blocks and their bits, with padding before the first and the third.
#define SLAB_FIXED_BYTES(count, size, align)                                                       \
    (2 * sizeof(void *) + sizeof(SlabChunk) + (size_t)(align) + SLAB_BITS_BYTES(count) +           \
     (size_t)(count) * (sizeof(void *) + SLAB_ROUND_UP(size, align)))

// The most blocks for which SLAB_FIXED_BYTES is within `bytes`.
static inline size_t slab_blocks_that_fit(size_t size, size_t align, size_t bytes) {
    size_t enough_room = 0;
    size_t too_many = bytes / (sizeof(void *) + SLAB_ROUND_UP(size, align)) + 1;
    while (enough_room + 1 < too_many) {
        size_t middle = (enough_room + too_many) / 2;
        if (SLAB_FIXED_BYTES(middle, size, align) <= bytes) {
            enough_room = middle;
        } else {
            too_many = middle;
        }
    }
    return enough_room;
}

// A pool of as many blocks as fit in the caller's memory. It never allocates. False if none fits.
static inline bool slab_init_fixed(Slab *slab, size_t size, size_t align, void *memory,
                                   size_t bytes) {
    bool valid = slab_init(slab, size, align) && memory;
    size_t count = valid ? slab_blocks_that_fit(size, align, bytes) : 0;
    slab->fixed = true;
    if (count == 0) {
        return false;
    }
    slab->chunks = (SlabChunk *)(void *)slab_align_pointer((char *)memory, sizeof(void *));
    slab->top = slab->stack = (SlabBlock **)(void *)(slab->chunks + 1);
    slab_add_chunk(slab, (char *)(slab->stack + count), count, align);
    return true;
}

// Not by realloc: the stack is mostly empty when a pool grows, and copying all of it would make
// pages resident that are never used.
static inline bool slab_resize_stack(Slab *slab, size_t count) {
    size_t stacked = slab_stacked_count(slab);
    SlabBlock **stack = (SlabBlock **)SLAB_REALLOCATE(NULL, 0, count * sizeof(SlabBlock *));
    if (!stack) {
        return false;
    }
    if (stacked > 0) {
        memcpy(stack, slab->stack, stacked * sizeof(SlabBlock *));
    }
    SLAB_FREE(slab->stack);
    slab->stack = stack;
    slab->top = stack + stacked;
    slab_set_top_if_idle(slab);
    return true;
}

static inline bool slab_make_room_for_chunk(Slab *slab) {
    if (slab->chunk_count < slab->chunk_room) {
        return true;
    }
    size_t room = slab->chunk_room * 2 + 4;
    SlabChunk *chunks = (SlabChunk *)SLAB_REALLOCATE(
        slab->chunks, slab->chunk_room * sizeof *chunks, room * sizeof *chunks);
    if (chunks) {
        slab->chunks = chunks;
        slab->chunk_room = room;
    }
    return chunks != NULL;
}

#if defined(SLAB_HUGE_PAGES) && defined(__linux__)
#include <sys/mman.h>
#ifndef MADV_HUGEPAGE
#error "SLAB_HUGE_PAGES needs madvise: define _DEFAULT_SOURCE, or compile with -std=gnu11"
#endif
#endif

// Adds a chunk of at least `count` blocks.
SLAB_SLOW_PATH bool slab_grow_by(Slab *slab, size_t count) {
    if (slab->fixed || count > SIZE_MAX / 4 / (slab->stride + sizeof(void *))) {
        return false;
    }
    size_t align = slab->align; // starting every chunk on a cache line makes game loops slower
#if defined(SLAB_HUGE_PAGES) && defined(__linux__)
    bool huge = (slab->capacity + count) * slab->stride >= SLAB_HUGE_PAGE;
    if (huge) {
        count = SLAB_ROUND_UP(count * slab->stride, SLAB_HUGE_PAGE) / slab->stride;
        align = SLAB_ROUND_UP(align, SLAB_HUGE_PAGE);
    }
#endif
    if (!slab_make_room_for_chunk(slab) || !slab_resize_stack(slab, slab->capacity + count)) {
        return false;
    }
    size_t bytes = count * slab->stride;
    char *memory = (char *)SLAB_REALLOCATE(NULL, 0, align + bytes + SLAB_BITS_BYTES(count));
    if (!memory) {
        return false;
    }
#if defined(SLAB_HUGE_PAGES) && defined(__linux__)
    if (huge) {
        madvise(slab_align_pointer(memory, align), bytes, MADV_HUGEPAGE); // only a hint
    }
#endif
    slab_add_chunk(slab, memory, count, align);
    return true;
}

// Makes `wanted` blocks idle, by a whole step of growth at least.
SLAB_SLOW_PATH bool slab_grow(Slab *slab, size_t wanted) {
    size_t held = slab->capacity * slab->stride;
    size_t doubling = held < SLAB_STEADY_CHUNK ? held + SLAB_PAGE : (size_t)SLAB_STEADY_CHUNK;
    size_t step_bytes = slab_max(doubling, held / SLAB_GROWTH_DIVISOR);
    size_t missing = wanted - slab_idle_count(slab);
    return !slab->fixed && slab_grow_by(slab, slab_max(step_bytes / slab->stride, missing));
}

// After this, acquiring `count` blocks allocates nothing, and new blocks cause no page fault.
static inline bool slab_reserve(Slab *slab, size_t count) {
    size_t idle = slab_idle_count(slab);
    if (count <= idle) {
        return true;
    }
    // By a share of the pool at least, or many small reserves would make as many chunks.
    if (!slab_grow_by(slab, slab_max(count - idle, slab->capacity / SLAB_GROWTH_DIVISOR))) {
        return false;
    }
    char *blocks = slab->chunks[slab->fresh_chunk].blocks;
    size_t bytes = slab->fresh_count * slab->stride;
    SLAB_UNPOISON(blocks, bytes);
    for (size_t offset = 0; offset < bytes; offset += SLAB_PAGE) {
        ((volatile char *)blocks)[offset] = 0;
    }
    SLAB_POISON(blocks, bytes);
    slab_stack_all_fresh(slab); // touches the stack's pages too
    return true;
}

static inline void slab_free_chunk(const Slab *slab, const SlabChunk *chunk) {
    SLAB_UNPOISON(chunk->blocks, chunk->count * slab->stride);
    if (!slab->fixed) {
        SLAB_FREE(chunk->memory);
    }
}

// Frees live blocks too. What is left is an empty pool.
static inline void slab_destroy(Slab *slab) {
    for (size_t i = 0; i < slab->chunk_count; ++i) {
        slab_free_chunk(slab, &slab->chunks[i]);
    }
    if (!slab->fixed) {
        SLAB_FREE(slab->chunks);
        SLAB_FREE(slab->stack);
    }
    slab->top = slab->stack = slab->top_if_idle = NULL;
    slab->fresh_count = slab->fresh_index = 0;
    slab->chunks = NULL;
    slab->capacity = slab->chunk_count = slab->chunk_room = 0;
}

// Acquiring and releasing

// For an empty stack. False when out of memory.
SLAB_SLOW_PATH bool slab_refill(Slab *slab) {
    if (slab->fresh_count == 0 && !slab_grow(slab, 1)) {
        return false;
    }
    slab_stack_fresh(slab, SLAB_REFILL);
    return true;
}

// Its bytes are unspecified. Null when out of memory, or when a fixed pool is full.
static inline void *slab_acquire(Slab *slab) {
    if (SLAB_UNLIKELY(slab->top == slab->stack) && !slab_refill(slab)) {
        return NULL;
    }
    SlabBlock *block = *--slab->top;
    SLAB_ASSUME(block); // spares the caller's test for null
    slab_note_change(slab, block, true);
    return block;
}

// Ends a release. Churn shuffles the stack, and a game's loops then jump about in memory. So when
// no block is live, as after a level or a bomb, all are called fresh, which restores their order.
// This calls nothing, so that a loop of releases can keep `top` in a register.
static inline void slab_raise_top(Slab *slab, SlabBlock **top) {
    if (SLAB_UNLIKELY(top == slab->top_if_idle)) {
        top = slab->stack;
        slab->fresh_count = slab->capacity;
        slab->fresh_chunk = slab->fresh_index = 0;
    }
    slab->top = top;
}

// Returns the new top.
static inline SlabBlock **slab_push(const Slab *slab, SlabBlock **top, void *block) {
    (void)slab;
    if (!SLAB_UNLIKELY(!block) && slab_may_release(slab, block)) {
        slab_note_change(slab, block, false);
        *top++ = (SlabBlock *)block;
    }
    return top;
}

// Null does nothing, as with free. `top` is stored even then, so that a loop can store it just
// once.
static inline void slab_release(Slab *slab, void *block) {
    slab_raise_top(slab, slab_push(slab, slab->top, block));
}

// All of them, or none.
static inline bool slab_acquire_many(Slab *slab, void **blocks, size_t count) {
    if (SLAB_UNLIKELY(slab_stacked_count(slab) < count)) {
        bool enough = slab_idle_count(slab) >= count || slab_grow(slab, count);
        for (size_t i = 0; enough && i < count; ++i) {
            blocks[i] = slab_acquire(slab);
        }
        return enough;
    }
    SlabBlock **top = slab->top;
    for (size_t i = 0; i < count; ++i) {
        blocks[i] = *--top;
        slab_note_change(slab, *top, true);
    }
    slab->top = top;
    return true;
}

static inline void slab_release_many(Slab *slab, void *const *blocks, size_t count) {
    SlabBlock **top = slab->top;
    for (size_t i = 0; i < count; ++i) {
        top = slab_push(slab, top, blocks[i]);
    }
    slab_raise_top(slab, top);
}

// Looking over the whole pool

// Marks the live blocks. Only these calls need to know, so acquire and release keep no record.
static inline void slab_survey(Slab *slab) {
    slab_stack_all_fresh(slab);
    for (size_t i = 0; i < slab->chunk_count; ++i) {
        memset(slab->chunks[i].marks, 0xFF, SLAB_BIT_SET_BYTES(slab->chunks[i].count));
    }
    for (SlabBlock **idle = slab->stack; idle != slab->top; ++idle) {
        const SlabChunk *chunk = &slab->chunks[slab_chunks_up_to(slab, *idle) - 1];
        slab_flip_bit(chunk->marks, (size_t)((char *)*idle - chunk->blocks) / slab->stride);
    }
}

static inline void slab_stack_unmarked(Slab *slab) {
    slab->top = slab->stack;
    for (size_t i = slab->chunk_count; i > 0; --i) {
        const SlabChunk *chunk = &slab->chunks[i - 1];
        for (size_t index = chunk->count; index > 0; --index) {
            if (!slab_bit(chunk->marks, index - 1)) {
                *slab->top++ = (SlabBlock *)(chunk->blocks + (index - 1) * slab->stride);
            }
        }
    }
}

// The blocks that are idle now will be handed out from the lowest address up.
static inline void slab_sort_idle(Slab *slab) {
    slab_survey(slab);
    slab_stack_unmarked(slab);
}

// The first marked block from `index` on; or the chunk's count.
static inline size_t slab_next_mark(const SlabChunk *chunk, size_t index) {
    while (index < chunk->count && !slab_bit(chunk->marks, index)) {
        ++index;
    }
    return index;
}

// Frees each chunk that has no live block, and sorts the idle blocks of the others.
static inline void slab_trim(Slab *slab) {
    if (!slab->fixed && slab_live_count(slab) == 0) {
        slab_destroy(slab);
        return;
    }
    slab_survey(slab);
    size_t kept = 0;
    for (size_t i = 0; i < slab->chunk_count; ++i) {
        const SlabChunk chunk = slab->chunks[i];
        if (slab->fixed || slab_next_mark(&chunk, 0) < chunk.count) {
            slab->chunks[kept++] = chunk;
        } else {
            slab->capacity -= chunk.count;
            slab_free_chunk(slab, &chunk);
        }
    }
    slab->chunk_count = kept;
    slab_stack_unmarked(slab);
    slab_set_top_if_idle(slab);
    if (!slab->fixed) {
        slab_resize_stack(slab, slab->capacity); // if this fails, the larger stack still serves
    }
}

typedef struct {
    const Slab *slab;
    SlabChunk chunk; // a copy, as growth moves the table
    size_t index;
} SlabCursor;

// Starts a walk over the blocks that are live now, in order of address. During it you may acquire,
// and release any block that it has passed, the latest included. You may not trim.
static inline SlabCursor slab_iterate(Slab *slab) {
    slab_survey(slab);
    SlabCursor cursor = {slab, {NULL, 0, NULL, NULL}, 0};
    return cursor;
}

// Null after the last one.
static inline void *slab_next(SlabCursor *cursor) {
    const Slab *slab = cursor->slab;
    cursor->index = slab_next_mark(&cursor->chunk, cursor->index);
    while (cursor->index == cursor->chunk.count) {
        size_t next = slab_chunks_up_to(slab, cursor->chunk.blocks);
        if (next == slab->chunk_count) {
            return NULL;
        }
        cursor->chunk = slab->chunks[next];
        cursor->index = slab_next_mark(&cursor->chunk, 0);
    }
    size_t found = cursor->index++;
    return cursor->chunk.blocks + found * slab->stride;
}

// Handles: references that can tell when their object has gone

// All zeros is never valid.
typedef struct {
    uint32_t index, generation;
} SlabHandle;

typedef struct {
    void *block; // null while the slot is unused
    uint32_t generation, next_unused;
} SlabSlot;

typedef struct {
    Slab *slab;
    SlabSlot *slots;
    uint32_t count, room;
    uint32_t first_unused; // like next_unused, a slot's index plus 1; 0 ends the list
    bool fixed;
} SlabHandles;

// With null `slots` the table grows on the heap; otherwise it is these `room` slots.
static inline void slab_handles_init(SlabHandles *handles, Slab *slab, SlabSlot *slots,
                                     uint32_t room) {
    SlabHandles empty = {slab, slots, 0, slots ? room : 0, 0, slots != NULL};
    *handles = empty;
}

// Leaves the blocks to their pool.
static inline void slab_handles_destroy(SlabHandles *handles) {
    if (!handles->fixed) {
        SLAB_FREE(handles->slots);
    }
    slab_handles_init(handles, handles->slab, NULL, 0);
}

SLAB_SLOW_PATH bool slab_handles_add_slot(SlabHandles *handles) {
    if (handles->count == handles->room) {
        size_t room = (size_t)handles->room * 2 + 16;
        if (handles->fixed || room > UINT32_MAX / sizeof(SlabSlot)) {
            return false;
        }
        SlabSlot *slots = (SlabSlot *)SLAB_REALLOCATE(handles->slots, handles->room * sizeof *slots,
                                                      room * sizeof *slots);
        if (!slots) {
            return false;
        }
        handles->slots = slots;
        handles->room = (uint32_t)room;
    }
    SlabSlot unused = {NULL, 0, 0};
    handles->slots[handles->count] = unused;
    handles->first_unused = ++handles->count;
    return true;
}

// Acquires a block. When out of memory, the handle is not valid.
static inline SlabHandle slab_handle_acquire(SlabHandles *handles) {
    SlabHandle handle = {0, 0};
    if (SLAB_UNLIKELY(handles->first_unused == 0) && !slab_handles_add_slot(handles)) {
        return handle;
    }
    SlabSlot *slot = &handles->slots[handles->first_unused - 1];
    slot->block = slab_acquire(handles->slab);
    if (slot->block) {
        handle.index = handles->first_unused - 1;
        handle.generation = ++slot->generation;
        handles->first_unused = slot->next_unused;
    }
    return handle;
}

// Null once it has been released.
static inline void *slab_handle_get(const SlabHandles *handles, SlabHandle handle) {
    bool current = handle.index < handles->count &&
                   handles->slots[handle.index].generation == handle.generation;
    return current ? handles->slots[handle.index].block : NULL;
}

// False, with nothing done, if the handle is not valid.
static inline bool slab_handle_release(SlabHandles *handles, SlabHandle handle) {
    void *block = slab_handle_get(handles, handle);
    if (!block) {
        return false;
    }
    slab_release(handles->slab, block);
    SlabSlot *slot = &handles->slots[handle.index];
    slot->block = NULL;
    // A slot that has run out of generations is retired, or an old handle would come back to life.
    if (slot->generation != UINT32_MAX) {
        slot->next_unused = handles->first_unused;
        handles->first_unused = handle.index + 1;
    }
    return true;
}

// The block pool contract, for poolbench

#ifdef POOL_BLOCK_CONTRACT
typedef Slab BlockPool;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    return slab_init(pool, size, align);
}

static inline void *block_pool_acquire(BlockPool *pool) {
    return slab_acquire(pool);
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    slab_release(pool, block);
}

static inline void block_pool_destroy(BlockPool *pool) {
    slab_destroy(pool);
}

#define BLOCK_POOL_HAS_RESERVE
static inline bool block_pool_reserve(BlockPool *pool, size_t count) {
    return slab_reserve(pool, count);
}

#define BLOCK_POOL_HAS_TRIM
static inline void block_pool_trim(BlockPool *pool) {
    slab_trim(pool);
}
#endif

#endif
