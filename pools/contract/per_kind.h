// A whole strategy from a pool of one kind. Before including this, define KindPool, which has a
// member `kind` and is otherwise empty when zeroed, and kind_pool_prewarm, _take, _put, _trim and
// _idle_count, as fifo.h does.
#ifndef POOLS_CONTRACT_PER_KIND_H
#define POOLS_CONTRACT_PER_KIND_H

#include "strategy.h"

struct Strategy {
    KindPool *pools;
    size_t pool_count;
};

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    strategy->pool_count = kind_count;
    strategy->pools = POOL_ALLOCATE_ARRAY(KindPool, kind_count);
    if (!strategy->pools || !POOL_CONFIGURE_HEAP(settings)) {
        POOL_FREE(strategy->pools);
        return false;
    }
    memset(strategy->pools, 0, kind_count * sizeof(KindPool));
    for (size_t i = 0; i < kind_count; ++i) {
        strategy->pools[i].kind = &kinds[i];
    }
    return true;
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    return kind_pool_prewarm(&strategy->pools[kind->id], count);
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = NULL;
    bool taken = kind_pool_take(&strategy->pools[kind->id], &object);
    return taken ? object_hand_out(strategy, kind, object) : NULL;
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (object_take_back(strategy, kind, object)) {
        kind_pool_put(&strategy->pools[kind->id], object);
    }
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    for (size_t i = 0; i < strategy->pool_count; ++i) {
        kind_pool_trim(&strategy->pools[i]);
    }
}

static inline void strategy_destroy(Strategy *strategy) {
    strategy_trim(strategy);
    POOL_FREE(strategy->pools);
    pool_check_destroy(strategy);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    return kind_pool_idle_count(&strategy->pools[kind->id]);
}

#endif
