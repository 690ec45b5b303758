// Turns a block pool, which hands out raw memory of one size, into a strategy. Include it after a
// header that defines BlockPool and block_pool_init, _acquire, _release and _destroy.
//
// There is one BlockPool for each distinct size and alignment, and it never moves. Only memory is
// kept, so every acquire constructs the object and every release destructs it.
//
// A pool may offer more, each announced by defining its macro:
//   BLOCK_POOL_HAS_RESERVE  bool block_pool_reserve(BlockPool *, size_t count)
//   BLOCK_POOL_HAS_TRIM     void block_pool_trim(BlockPool *)
//   BLOCK_POOL_HAS_BATCH    bool block_pool_acquire_many(BlockPool *, void **blocks, size_t count)
//                           void block_pool_release_many(BlockPool *, void *const *, size_t count)
// It may declare these too:
//   BLOCK_POOL_CAPACITY     the most blocks that one instance holds
//   BLOCK_POOL_THREAD_SAFE  any threads may acquire and release at once
#ifndef POOLS_CONTRACT_BLOCK_ADAPTER_H
#define POOLS_CONTRACT_BLOCK_ADAPTER_H

#include "strategy.h"

#ifdef __cplusplus
#include <new>
#endif

typedef struct BlockAdapterPool BlockAdapterPool;
struct BlockAdapterPool {
    BlockPool blocks;
    size_t size, align;
    size_t promised; // pre-warmed blocks, summed over the kinds that share this pool
    BlockAdapterPool *next;
};

// Where the parts of one kind come from.
typedef struct {
    BlockAdapterPool *body;
    BlockAdapterPool **components;
    size_t prewarmed;
} BlockAdapterRoute;

struct Strategy {
    BlockAdapterRoute *routes; // by kind id
    size_t route_count;
    BlockAdapterPool *pools;
    BlockAdapterPool *first_body; // of kind 0
};

// Zeroed in C, value-initialized in C++.
static inline BlockAdapterPool *block_adapter_new_pool(void) {
    BlockAdapterPool *pool = POOL_ALLOCATE_ARRAY(BlockAdapterPool, 1);
#ifdef __cplusplus
    return pool ? new (pool) BlockAdapterPool() : NULL;
#else
    return pool ? memset(pool, 0, sizeof *pool) : NULL;
#endif
}

static inline void block_adapter_delete_pool(BlockAdapterPool *pool) {
#ifdef __cplusplus
    pool->~BlockAdapterPool();
#endif
    POOL_FREE(pool);
}

static inline BlockAdapterPool *block_adapter_pool_for(Strategy *strategy, size_t size,
                                                       size_t align) {
    size = size > 0 ? size : 1;
    for (BlockAdapterPool *pool = strategy->pools; pool; pool = pool->next) {
        if (pool->size == size && pool->align == align) {
            return pool;
        }
    }
    BlockAdapterPool *pool = block_adapter_new_pool();
    if (!pool) {
        return NULL;
    }
    if (!block_pool_init(&pool->blocks, size, align)) {
        block_adapter_delete_pool(pool);
        return NULL;
    }
    pool->size = size;
    pool->align = align;
    pool->next = strategy->pools;
    strategy->pools = pool;
    return pool;
}

static inline bool block_adapter_add_route(Strategy *strategy, const ObjectKind *kind) {
    BlockAdapterRoute *route = &strategy->routes[strategy->route_count++];
    memset(route, 0, sizeof *route);
    route->body =
        block_adapter_pool_for(strategy, object_block_size(kind), object_block_align(kind));
    if (!route->body || kind->component_count == 0) {
        return route->body != NULL;
    }
    route->components = POOL_ALLOCATE_ARRAY(BlockAdapterPool *, kind->component_count);
    for (size_t i = 0; route->components && i < kind->component_count; ++i) {
        const ObjectPart *part = &kind->components[i];
        route->components[i] = block_adapter_pool_for(strategy, part->size, part->align);
        if (!route->components[i]) {
            return false;
        }
    }
    return route->components != NULL;
}

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)settings;
    memset(strategy, 0, sizeof *strategy);
    strategy->routes = POOL_ALLOCATE_ARRAY(BlockAdapterRoute, kind_count > 0 ? kind_count : 1);
    if (!strategy->routes) {
        return false;
    }
    for (size_t i = 0; i < kind_count; ++i) {
        if (!block_adapter_add_route(strategy, &kinds[i])) {
            strategy_destroy(strategy);
            return false;
        }
    }
    strategy->first_body = kind_count > 0 ? strategy->routes[0].body : NULL;
    return true;
}

#ifdef BLOCK_POOL_HAS_RESERVE
static inline bool block_adapter_warm(BlockAdapterPool *pool) {
    return block_pool_reserve(&pool->blocks, pool->promised);
}
#else
// Acquires them all, then releases them. Meanwhile each block remembers the one before it, so that
// no list adds to the pool's peak memory, unless it is too small for that.
static inline bool block_adapter_warm(BlockAdapterPool *pool) {
    void **links = NULL;
    if (pool->size < sizeof *links) {
        links = POOL_ALLOCATE_ARRAY(void *, pool->promised + 1);
        if (!links) {
            return false;
        }
    }
    void *last = NULL;
    size_t held = 0;
    for (; held < pool->promised; ++held) {
        void *block = block_pool_acquire(&pool->blocks);
        if (!block) {
            break;
        }
        memcpy(links ? &links[held] : block, &last, sizeof last);
        last = block;
    }
    bool complete = held == pool->promised;
    while (held-- > 0) {
        void *block = last;
        memcpy(&last, links ? &links[held] : block, sizeof last);
        block_pool_release(&pool->blocks, block);
    }
    POOL_FREE(links);
    return complete;
}
#endif

// A pool may serve several kinds, or several parts of one: it must be ready for all at once.
static inline void block_adapter_promise(BlockAdapterRoute *route, const ObjectKind *kind,
                                         size_t count) {
    route->body->promised += count - route->prewarmed;
    for (size_t i = 0; i < kind->component_count; ++i) {
        route->components[i]->promised += count - route->prewarmed;
    }
    route->prewarmed = count;
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    BlockAdapterRoute *route = &strategy->routes[kind->id];
    size_t before = route->prewarmed;
    block_adapter_promise(route, kind, count);
    bool ready = block_adapter_warm(route->body);
    for (size_t i = 0; ready && i < kind->component_count; ++i) {
        ready = block_adapter_warm(route->components[i]);
    }
    if (!ready) {
        block_adapter_promise(route, kind, before);
    }
    return ready;
}

// A game with one kind would hold its pool directly, so the table is skipped where that is known.
POOL_FAST_PATH BlockPool *block_adapter_body_pool(Strategy *strategy, const ObjectKind *kind) {
    bool first = __builtin_constant_p(kind->id) && kind->id == 0;
    return &(first ? strategy->first_body : strategy->routes[kind->id].body)->blocks;
}

POOL_FAST_PATH void block_adapter_return(Strategy *strategy, const ObjectKind *kind,
                                         GameObject *object, size_t components) {
    while (components-- > 0) {
        block_pool_release(&strategy->routes[kind->id].components[components]->blocks,
                           object_component(kind, object, components));
    }
    block_pool_release(block_adapter_body_pool(strategy, kind), object);
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = (GameObject *)block_pool_acquire(block_adapter_body_pool(strategy, kind));
    if (POOL_UNLIKELY(!object)) {
        return NULL;
    }
    size_t parts = 0;
    for (; parts < kind->component_count; ++parts) {
        void *component = block_pool_acquire(&strategy->routes[kind->id].components[parts]->blocks);
        if (POOL_UNLIKELY(!component)) {
            break;
        }
        object_component_table(kind, object)[parts] = component;
    }
    if (POOL_UNLIKELY(parts < kind->component_count ||
                      (kind->construct && !kind->construct(kind, object)))) {
        block_adapter_return(strategy, kind, object, parts);
        return NULL;
    }
    return object_hand_out(strategy, kind, object);
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (!pool_check_release(strategy, kind, object)) {
        return;
    }
    if (kind->destruct) {
        kind->destruct(kind, object);
    }
    block_adapter_return(strategy, kind, object, kind->component_count);
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    for (size_t i = 0; i < strategy->route_count; ++i) {
        strategy->routes[i].prewarmed = 0;
    }
    for (BlockAdapterPool *pool = strategy->pools; pool; pool = pool->next) {
        pool->promised = 0;
#ifdef BLOCK_POOL_HAS_TRIM
        block_pool_trim(&pool->blocks);
#endif
    }
}

static inline void strategy_destroy(Strategy *strategy) {
    pool_check_destroy(strategy);
    while (strategy->pools) {
        BlockAdapterPool *pool = strategy->pools;
        strategy->pools = pool->next;
        block_pool_destroy(&pool->blocks);
        block_adapter_delete_pool(pool);
    }
    for (size_t i = 0; i < strategy->route_count; ++i) {
        POOL_FREE(strategy->routes[i].components);
    }
    POOL_FREE(strategy->routes);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    (void)strategy, (void)kind;
    return STRATEGY_IDLE_UNKNOWN;
}

#endif
