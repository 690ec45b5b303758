// freelist: the textbook intrusive list; each idle block points at the next, and chunks double
// default: yes
// form: block-pool
#ifndef POOLS_RIVALS_FREELIST_H
#define POOLS_RIVALS_FREELIST_H

#include <stdbool.h>

#include "../contract/memory.h"

enum { FREELIST_FIRST_BLOCKS = 32 };

typedef struct FreeLink {
    struct FreeLink *next;
} FreeLink;

typedef struct {
    FreeLink *idle;
    FreeLink *chunks; // each chunk's link follows its last block
    size_t stride, align, chunk_blocks;
} BlockPool;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    pool->idle = pool->chunks = NULL;
    pool->align = align > sizeof(FreeLink) ? align : sizeof(FreeLink);
    pool->stride = pool_round_up(size, pool->align);
    pool->chunk_blocks = FREELIST_FIRST_BLOCKS;
    return true;
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    FreeLink *link = (FreeLink *)block;
    link->next = pool->idle;
    pool->idle = link;
}

POOL_SLOW_PATH bool freelist_grow(BlockPool *pool) {
    size_t bytes = pool->chunk_blocks * pool->stride;
    char *chunk = (char *)POOL_ALLOCATE(bytes + sizeof(FreeLink), pool->align);
    if (!chunk) {
        return false;
    }
    FreeLink *link = (FreeLink *)(chunk + bytes);
    link->next = pool->chunks;
    pool->chunks = link;
    // Backwards, so that they come out in order of address.
    for (size_t i = pool->chunk_blocks; i > 0; --i) {
        block_pool_release(pool, chunk + (i - 1) * pool->stride);
    }
    pool->chunk_blocks *= 2;
    return true;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    if (POOL_UNLIKELY(!pool->idle) && !freelist_grow(pool)) {
        return NULL;
    }
    FreeLink *link = pool->idle;
    pool->idle = link->next;
    return link;
}

static inline void block_pool_destroy(BlockPool *pool) {
    while (pool->chunks) {
        FreeLink *link = pool->chunks;
        pool->chunks = link->next;
        pool->chunk_blocks /= 2;
        POOL_FREE((char *)link - pool->chunk_blocks * pool->stride);
    }
}

#endif
