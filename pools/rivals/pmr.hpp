// pmr: the C++ library's std::pmr::unsynchronized_pool_resource
// form: block-pool
#ifndef POOLS_RIVALS_PMR_HPP
#define POOLS_RIVALS_PMR_HPP

#include <memory_resource>
#include <optional>

#include "../contract/memory.h"

#ifndef PMR_RESOURCE
#define PMR_RESOURCE std::pmr::unsynchronized_pool_resource
#endif

struct BlockPool {
    std::optional<PMR_RESOURCE> resource;
    size_t size, align;
};

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) try {
    pool->size = pool_round_up(size, align);
    pool->align = align;
    // Left to itself, it would pass large blocks on to the heap.
    std::pmr::pool_options options;
    options.largest_required_pool_block = pool->size;
    pool->resource.emplace(options);
    return true;
} catch (const std::bad_alloc &) {
    return false;
}

static inline void *block_pool_acquire(BlockPool *pool) try {
    return pool->resource->allocate(pool->size, pool->align);
} catch (const std::bad_alloc &) {
    return nullptr;
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    pool->resource->deallocate(block, pool->size, pool->align);
}

static inline void block_pool_destroy(BlockPool *pool) {
    pool->resource.reset();
}

#endif
