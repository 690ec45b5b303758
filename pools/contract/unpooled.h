// The strategy with no pool, on whatever POOL_ALLOCATE and POOL_FREE stand for.
#ifndef POOLS_CONTRACT_UNPOOLED_H
#define POOLS_CONTRACT_UNPOOLED_H

#include "strategy.h"

struct Strategy {
    char unused;
};

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)strategy, (void)kinds, (void)kind_count;
    return POOL_CONFIGURE_HEAP(settings);
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    (void)strategy, (void)kind, (void)count;
    return true;
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = object_create(kind);
    return object ? object_hand_out(strategy, kind, object) : NULL;
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (pool_check_release(strategy, kind, object)) {
        object_destroy(kind, object);
    }
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_destroy(Strategy *strategy) {
    pool_check_destroy(strategy);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    (void)strategy, (void)kind;
    return 0;
}

#endif
