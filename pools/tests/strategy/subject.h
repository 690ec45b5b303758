// The strategy whose header SUBJECT names, on a heap that counts and can be made to fail.
#ifndef POOLS_TESTS_STRATEGY_SUBJECT_H
#define POOLS_TESTS_STRATEGY_SUBJECT_H

#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <ios> // has a name that cmocka defines as a macro
#include <new>
#endif

#include "tests/unit.h"

static struct {
    size_t calls, held;
    size_t first_failing_call; // 0 for none
} heap;

static inline bool heap_has_failed(void) {
    return heap.first_failing_call != 0 && heap.calls >= heap.first_failing_call;
}

static inline bool heap_grants(void) {
    ++heap.calls;
    return !heap_has_failed();
}

#ifdef SUBJECT_IS_COLLECTED
#include "../../contract/collector.h"
#undef POOL_ALLOCATE
#define POOL_ALLOCATE(size, align) (heap_grants() ? collector_allocate(size, align) : NULL)
#else
// Of the exact size, so that the sanitizer sees an overrun of one byte.
static inline void *heap_allocate(size_t size, size_t align) {
    void *block = NULL;
    if (!heap_grants() ||
        posix_memalign(&block, align < sizeof block ? sizeof block : align, size)) {
        return NULL;
    }
    heap.held += malloc_usable_size(block);
    return block;
}

static inline void heap_free(void *block) {
    heap.held -= malloc_usable_size(block);
    free(block);
}

static inline void *heap_reallocate(void *block, size_t old_size, size_t size) {
    void *moved = heap_allocate(size, 1);
    if (moved && block) {
        memcpy(moved, block, old_size < size ? old_size : size);
        heap_free(block);
    }
    return moved;
}

#define POOL_ALLOCATE heap_allocate
#define POOL_FREE heap_free
#define SLAB_REALLOCATE heap_reallocate
#define SLAB_FREE heap_free
#define SHARED_REALLOCATE heap_reallocate
#define SHARED_FREE heap_free
#endif

#ifdef __cplusplus
void *operator new(size_t size, std::align_val_t align) {
    size_t first_failing_call = heap.first_failing_call;
    if (strstr(SUBJECT, "/pmr")) {
        heap.first_failing_call = 0; // libstdc++ crashes if its list of chunks can't grow
    }
    void *block = heap_allocate(size, static_cast<size_t>(align));
    heap.first_failing_call = first_failing_call;
    return block ? block : throw std::bad_alloc();
}
void *operator new(size_t size) {
    return operator new (size, std::align_val_t{alignof(max_align_t)});
}
void operator delete(void *block) noexcept {
    heap_free(block);
}
void operator delete(void *block, size_t) noexcept {
    heap_free(block);
}
void operator delete(void *block, std::align_val_t) noexcept {
    heap_free(block);
}
void operator delete(void *block, size_t, std::align_val_t) noexcept {
    heap_free(block);
}
#endif

// What a checked build last reported, as it would have printed it.
static char misuse_text[160];
#define POOL_ON_MISUSE(misuse, subject)                                                            \
    snprintf(misuse_text, sizeof misuse_text, "%s: %s", pool_misuse_name(misuse), subject)

#define POOL_BLOCK_CONTRACT
#include SUBJECT

#include "../../contract/select.h"

// What sets the designs apart.
enum {
#ifdef POOLS_CONTRACT_UNPOOLED_H
    SUBJECT_POOLS = false,
#else
    SUBJECT_POOLS = true,
#endif
#ifdef POOLS_CONTRACT_BLOCK_ADAPTER_H
    SUBJECT_KEEPS_OBJECTS_BUILT = false,
#else
    SUBJECT_KEEPS_OBJECTS_BUILT = SUBJECT_POOLS,
#endif
#ifdef STRATEGY_DEFERS_RELEASE
    SUBJECT_DEFERS = true,
#else
    SUBJECT_DEFERS = false,
#endif
};

#if !defined(SUBJECT_IS_COLLECTED) &&                                                              \
    (!defined(POOLS_CONTRACT_BLOCK_ADAPTER_H) || defined(BLOCK_POOL_HAS_TRIM))
#define SUBJECT_GIVES_MEMORY_BACK
#endif
// Other block pools keep their links in idle blocks.
#if defined(POOL_CHECKED) && defined(POOL_HAS_ASAN) &&                                             \
    (!defined(POOLS_CONTRACT_BLOCK_ADAPTER_H) || defined(POOLS_SLAB_H))
#define SUBJECT_POISONS
#endif

#endif
