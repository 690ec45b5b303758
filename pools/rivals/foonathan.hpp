// foonathan: foonathan/memory's memory_pool, as a node_pool
// form: block-pool
// package: libfoonathan-memory-dev
// probe: foonathan_memory/foonathan/memory/memory_pool.hpp foonathan/memory/memory_pool.hpp
// link: -lfoonathan_memory
#ifndef POOLS_RIVALS_FOONATHAN_HPP
#define POOLS_RIVALS_FOONATHAN_HPP

#if __has_include(<foonathan/memory/memory_pool.hpp>)
#include <foonathan/memory/memory_pool.hpp>
#else
#include <foonathan_memory/foonathan/memory/memory_pool.hpp>
#endif
#include <optional>

#include "../contract/memory.h"

// The default allocator can't over-align. The arena puts a header ahead of its nodes, so this one
// shifts each chunk until the first node is aligned.
struct FoonathanChunks {
    size_t align;

    size_t shift() const {
        size_t header = foonathan::memory::detail::memory_block_stack::implementation_offset();
        return pool_round_up(header, align) - header;
    }
    void *allocate_node(size_t size, size_t /*align*/) {
        char *chunk = static_cast<char *>(POOL_ALLOCATE(size + shift(), align));
        if (!chunk) {
            throw std::bad_alloc();
        }
        return chunk + shift();
    }
    void deallocate_node(void *chunk, size_t /*size*/, size_t /*align*/) noexcept {
        POOL_FREE(static_cast<char *>(chunk) - shift());
    }
};

using FoonathanPool = foonathan::memory::memory_pool<foonathan::memory::node_pool, FoonathanChunks>;
using BlockPool = std::optional<FoonathanPool>;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) try {
    const size_t first_nodes = 32;
    size_t node = pool_round_up(size, align > sizeof(void *) ? align : sizeof(void *));
    size_t chunk_align = align > alignof(max_align_t) ? align : alignof(max_align_t);
    pool->emplace(node, FoonathanPool::min_block_size(node, first_nodes),
                  FoonathanChunks{chunk_align});
    return true;
} catch (const std::bad_alloc &) {
    return false;
}

static inline void *block_pool_acquire(BlockPool *pool) try {
    return (*pool)->allocate_node();
} catch (const std::bad_alloc &) {
    return nullptr;
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    (*pool)->deallocate_node(block);
}

static inline void block_pool_destroy(BlockPool *pool) {
    pool->reset();
}

#endif
