// none: no pool; allocate and construct on spawn, destruct and free on despawn
// default: yes
#ifndef POOLS_NONE_H
#define POOLS_NONE_H

#include "contract/strategy.h"

struct Strategy {
    char unused;
};

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)strategy, (void)kinds, (void)kind_count, (void)settings;
    return true;
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    (void)strategy, (void)kind, (void)count;
    return true;
}

static inline GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    (void)strategy;
    GameObject *object = object_create(kind);
    return object ? object_reset(kind, object) : NULL;
}

static inline void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                    GameObject *object) {
    (void)strategy;
    object_destroy(kind, object);
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_destroy(Strategy *strategy) {
    (void)strategy;
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    (void)strategy, (void)kind;
    return 0;
}

#endif
