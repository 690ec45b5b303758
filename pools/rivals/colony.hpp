// colony: plf::colony, the container behind std::hive; one element type per class of size
// form: block-pool
// package: libplf-colony-dev
// probe: plf_colony.h
#ifndef POOLS_RIVALS_COLONY_HPP
#define POOLS_RIVALS_COLONY_HPP

#ifndef NDEBUG
#define NDEBUG
#endif
#include <plf_colony.h>
#include <utility>

#include "../contract/memory.h"

static constexpr size_t COLONY_LARGEST_GROUP = 65535;

template <size_t Size> struct alignas(std::min<size_t>(Size & -Size, 64)) ColonyBlock {
    // Not defaulted, or emplace would zero the bytes.
    ColonyBlock() noexcept {
    }
    unsigned char bytes[Size];
};

// A colony's element type is fixed when it is compiled, so a pool uses the first class that fits.
template <size_t... Sizes> struct ColonyClasses : plf::colony<ColonyBlock<Sizes>>... {
    size_t chosen = 0; // none fits

    void choose(size_t size, size_t align) {
        (void)((size <= Sizes && align <= alignof(ColonyBlock<Sizes>) && (chosen = Sizes)) || ...);
    }
    template <typename Action> bool visit(Action action) {
        return ((chosen == Sizes &&
                 (action(static_cast<plf::colony<ColonyBlock<Sizes>> &>(*this)), true)) ||
                ...);
    }
};

// Blocks that fit no class come from the heap and go back to it, but for as many as were reserved.
struct ColonyHeap {
    size_t size, align;
    size_t reserved = 0, spare_count = 0;
    void *spares = nullptr; // each holds the address of the next

    void *acquire() {
        if (!spares) {
            return POOL_ALLOCATE(size, align);
        }
        --spare_count;
        return std::exchange(spares, *static_cast<void **>(spares));
    }
    void release(void *block) {
        if (spare_count >= reserved) {
            POOL_FREE(block);
            return;
        }
        ++spare_count;
        *static_cast<void **>(block) = std::exchange(spares, block);
    }
    bool reserve(size_t count) {
        reserved = std::max(reserved, count);
        while (spare_count < count) {
            void *block = POOL_ALLOCATE(size, align);
            if (!block) {
                return false;
            }
            release(block);
        }
        return true;
    }
    void trim() {
        reserved = 0;
        while (spares) {
            release(acquire());
        }
    }
};

struct BlockPool {
    ColonyClasses<16, 32, 48, 64, 96, 128, 256, 1024> classes;
    ColonyHeap heap;
};

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    pool->heap.size = std::max(size, sizeof(void *));
    pool->heap.align = std::max(align, alignof(void *));
    pool->classes.choose(size, align);
    // A release searches the groups, so they are as large as a colony allows.
    pool->classes.visit([](auto &colony) {
        colony.reshape({colony.block_capacity_limits().min, COLONY_LARGEST_GROUP});
    });
    return true;
}

static inline void *block_pool_acquire(BlockPool *pool) try {
    void *block = nullptr;
    bool pooled = pool->classes.visit([&](auto &colony) { block = &*colony.emplace(); });
    return pooled ? block : pool->heap.acquire();
} catch (const std::bad_alloc &) {
    return nullptr;
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    bool pooled = pool->classes.visit([&]<typename Block>(plf::colony<Block> &colony) {
        colony.erase(colony.get_iterator(static_cast<Block *>(block)));
    });
    if (!pooled) {
        pool->heap.release(block);
    }
}

#define BLOCK_POOL_HAS_RESERVE
static inline bool block_pool_reserve(BlockPool *pool, size_t count) try {
    bool pooled = pool->classes.visit([&](auto &colony) { colony.reserve(colony.size() + count); });
    return pooled || pool->heap.reserve(count);
} catch (const std::exception &) {
    return false;
}

#define BLOCK_POOL_HAS_TRIM
static inline void block_pool_trim(BlockPool *pool) {
    pool->classes.visit([](auto &colony) {
        // Older versions lack it.
        if constexpr (requires { colony.trim_capacity(); }) {
            colony.trim_capacity();
        }
    });
    pool->heap.trim();
}

static inline void block_pool_destroy(BlockPool *pool) {
    pool->classes.visit([](auto &colony) { colony.reset(); });
    pool->heap.trim();
}

#endif
