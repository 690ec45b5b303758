// A heap for the pools under test: it counts, and fails the allocation that it is told to. Any
// thread may use it. Its counters order nothing, so they hide no race from ThreadSanitizer.
#ifndef POOLS_TESTS_HEAP_H
#define POOLS_TESTS_HEAP_H

#include "tests/unit.h"

#include <stdbool.h>
#include <stdlib.h>

static struct { size_t calls, held, peak, failing_call, failing_period; } heap;
static const char *misuse;

enum { HEAP_HEADER = 16 };

static inline void heap_free(void *block) {
    if (block) {
        size_t *start = (size_t *)((char *)block - HEAP_HEADER);
        __atomic_sub_fetch(&heap.held, *start, __ATOMIC_RELAXED);
        free(start);
    }
}

static inline void *heap_reallocate(void *block, size_t old_size, size_t size) {
    size_t *start = block ? (size_t *)((char *)block - HEAP_HEADER) : NULL;
    assert_int_equal(old_size, start ? *start : 0);
    size_t call = __atomic_add_fetch(&heap.calls, 1, __ATOMIC_RELAXED);
    if (call == heap.failing_call || (heap.failing_period > 0 && call % heap.failing_period == 0)) {
        return NULL;
    }
    start = (size_t *)realloc(start, HEAP_HEADER + size);
    if (!start) {
        abort();
    }
    *start = size;
    size_t held = __atomic_add_fetch(&heap.held, size - old_size, __ATOMIC_RELAXED);
    if (held > __atomic_load_n(&heap.peak, __ATOMIC_RELAXED)) {
        __atomic_store_n(&heap.peak, held, __ATOMIC_RELAXED);
    }
    return (char *)start + HEAP_HEADER;
}

// Whether the failing call has come since there had been so many.
static inline bool heap_failed_since(size_t calls) {
    return calls < heap.failing_call && heap.failing_call <= heap.calls;
}

static inline void assert_misuse(const char *name) {
    assert_contains(misuse, name);
    misuse = NULL;
}

static inline int start_clean(void **state) {
    (void)state;
    memset(&heap, 0, sizeof heap);
    misuse = NULL;
    return 0;
}

static inline int end_clean(void **state) {
    (void)state;
    return heap.held != 0 || misuse != NULL;
}

#define CLEANLY(test) cmocka_unit_test_setup_teardown(test, start_clean, end_clean)

#endif
