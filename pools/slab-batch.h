// slab-batch: slab through its batch calls, 32 blocks to a call
// form: block-pool
// only: micro
#ifndef POOLS_SLAB_BATCH_H
#define POOLS_SLAB_BATCH_H

#ifndef POOL_BLOCK_CONTRACT
#define POOL_BLOCK_CONTRACT
#endif
#include "slab.h"

#define BLOCK_POOL_HAS_BATCH
static inline bool block_pool_acquire_many(BlockPool *pool, void **blocks, size_t count) {
    return slab_acquire_many(pool, blocks, count);
}

static inline void block_pool_release_many(BlockPool *pool, void *const *blocks, size_t count) {
    slab_release_many(pool, blocks, count);
}

#endif
