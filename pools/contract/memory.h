// Where strategies, and the hooks of their objects, get memory. To use another source, define
// POOL_ALLOCATE(size, align) and POOL_FREE(block) before including a strategy.
#ifndef POOLS_CONTRACT_MEMORY_H
#define POOLS_CONTRACT_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

// Keeps growth out of line, so that the fast path stays small enough to inline.
#define POOL_SLOW_PATH static __attribute__((noinline, unused))
#define POOL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

// `align` is a power of two.
static inline size_t pool_round_up(size_t size, size_t align) {
    return (size + align - 1) & ~(align - 1);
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

#define POOL_ALLOCATE_ARRAY(Type, count)                                                           \
    ((Type *)POOL_ALLOCATE((count) * sizeof(Type), __alignof__(Type)))

#endif
