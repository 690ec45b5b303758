// locked: the textbook free list under one mutex, for many threads
// form: block-pool
// thread-safe: yes
#ifndef POOLS_RIVALS_LOCKED_H
#define POOLS_RIVALS_LOCKED_H

#include <pthread.h>

// The very same list, under other names.
#define BlockPool FreeList
#define block_pool_init freelist_init
#define block_pool_acquire freelist_acquire
#define block_pool_release freelist_release
#define block_pool_destroy freelist_destroy
#include "freelist.h"
#undef BlockPool
#undef block_pool_init
#undef block_pool_acquire
#undef block_pool_release
#undef block_pool_destroy

#define BLOCK_POOL_THREAD_SAFE
typedef struct {
    pthread_mutex_t lock;
    FreeList list;
} BlockPool;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    return freelist_init(&pool->list, size, align) && pthread_mutex_init(&pool->lock, NULL) == 0;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    pthread_mutex_lock(&pool->lock);
    void *block = freelist_acquire(&pool->list);
    pthread_mutex_unlock(&pool->lock);
    return block;
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    pthread_mutex_lock(&pool->lock);
    freelist_release(&pool->list, block);
    pthread_mutex_unlock(&pool->lock);
}

static inline void block_pool_destroy(BlockPool *pool) {
    freelist_destroy(&pool->list);
    pthread_mutex_destroy(&pool->lock);
}

#endif
