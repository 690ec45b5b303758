// boost: Boost.Pool's boost::pool, with its unordered malloc and free
// default: yes
// form: block-pool
// package: libboost-dev
// probe: boost/pool/pool.hpp
#ifndef POOLS_RIVALS_BOOST_HPP
#define POOLS_RIVALS_BOOST_HPP

#define BOOST_DISABLE_ASSERTS
#include <boost/pool/pool.hpp>
#include <optional>

#include "../contract/memory.h"

// The default allocator can't over-align. Boost calls this one without an instance, so the pool
// that is about to grow leaves its alignment here.
struct BoostChunks {
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    static inline thread_local size_t align = 1;

    static char *malloc(size_type bytes) {
        return static_cast<char *>(POOL_ALLOCATE(bytes, align));
    }
    static void free(char *chunk) {
        using ::free;
        POOL_FREE(chunk);
    }
};

class BoostPool : public boost::pool<BoostChunks> {
  public:
    BoostPool(size_t size, size_t align) : pool(pool_round_up(size, align)), chunk_align(align) {
    }
    // As boost::pool::malloc, but with its growth kept out of line.
    void *acquire() {
        return POOL_UNLIKELY(store().empty()) ? grow() : store().malloc();
    }

  private:
    __attribute__((noinline)) void *grow() {
        BoostChunks::align = chunk_align;
        return malloc();
    }
    size_t chunk_align;
};

using BlockPool = std::optional<BoostPool>;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    pool->emplace(size, std::max(align, sizeof(void *)));
    return true;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    return (*pool)->acquire();
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    (*pool)->free(block);
}

static inline void block_pool_destroy(BlockPool *pool) {
    pool->reset();
}

#endif
