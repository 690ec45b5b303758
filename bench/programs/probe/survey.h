// A block pool over malloc that tells what a game asks of one. As each instance is destroyed, it
// prints its size, its alignment and the most blocks that were live, on stderr.
#ifndef PROGRAMS_PROBE_SURVEY_H
#define PROGRAMS_PROBE_SURVEY_H

#include <stdbool.h>
#include <stdio.h>

#include "../../../pools/contract/memory.h"

#define BLOCK_POOL_THREAD_SAFE

typedef struct {
    size_t size, align, live, peak;
} BlockPool;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    *pool = (BlockPool){.size = size, .align = align};
    return true;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    size_t live = __atomic_add_fetch(&pool->live, 1, __ATOMIC_RELAXED);
    size_t peak = __atomic_load_n(&pool->peak, __ATOMIC_RELAXED);
    while (peak < live && !__atomic_compare_exchange_n(&pool->peak, &peak, live, true,
                                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return POOL_ALLOCATE(pool->size, pool->align);
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    __atomic_sub_fetch(&pool->live, 1, __ATOMIC_RELAXED);
    POOL_FREE(block);
}

static inline void block_pool_destroy(BlockPool *pool) {
    fprintf(stderr, "%zu %zu %zu\n", pool->size, pool->align, pool->peak);
}

#endif
