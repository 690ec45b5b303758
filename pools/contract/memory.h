// Where strategies, and the hooks of their objects, get memory. To use another source, define
// POOL_ALLOCATE(size, align) and POOL_FREE(block) before including a strategy. POOL_FREE takes
// null too.
#ifndef POOLS_CONTRACT_MEMORY_H
#define POOLS_CONTRACT_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

// Keeps growth out of line, so that the fast path stays small enough to inline.
#define POOL_SLOW_PATH static __attribute__((noinline, unused))
// For the steps of a fast path that take a kind, whose unused features then fold away.
#define POOL_FAST_PATH static inline __attribute__((always_inline, unused))
#define POOL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// `align` is a power of two.
static inline size_t pool_round_up(size_t size, size_t align) {
    return (size + align - 1) & ~(align - 1);
}

// The length of an array that grows by doubling and has room for `count`.
static inline size_t pool_capacity_for(size_t count) {
    size_t capacity = 16;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity;
}

#ifndef POOL_ALLOCATE
static inline void *pool_heap_allocate(size_t size, size_t align) {
    // An allocator may align a small block no further than its size.
    size = pool_round_up(size, align);
    return align <= __alignof__(max_align_t) ? malloc(size) : aligned_alloc(align, size);
}
#define POOL_ALLOCATE(size, align) pool_heap_allocate(size, align)
#define POOL_FREE(block) free(block)
#endif

// A source of memory that has settings of its own applies them here.
#ifndef POOL_CONFIGURE_HEAP
#define POOL_CONFIGURE_HEAP(settings) ((void)(settings), true)
#endif

#define POOL_ALLOCATE_ARRAY(Type, count)                                                           \
    ((Type *)POOL_ALLOCATE((count) * sizeof(Type), __alignof__(Type)))

#endif
