// A C++ block pool over operator new. With $SEEDED set, it lets std::bad_alloc escape.
#include <cstdlib>
#include <new>

struct BlockPool {
    std::size_t size;
    std::align_val_t align;
};

static inline bool block_pool_init(BlockPool *pool, std::size_t size, std::size_t align) {
    *pool = {size, std::align_val_t{align}};
    return true;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    static const bool careless = std::getenv("SEEDED") != nullptr;
    return careless ? operator new(pool->size, pool->align) :
                    operator new(pool->size, pool->align, std::nothrow);
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    operator delete(block, pool->align);
}

static inline void block_pool_destroy(BlockPool * /*pool*/) {
}
