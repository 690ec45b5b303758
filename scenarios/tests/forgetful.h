// A broken strategy: it hands a released object out again without resetting it. Any thread may
// use it.
#ifndef SCENARIOS_TESTS_FORGETFUL_H
#define SCENARIOS_TESTS_FORGETFUL_H

#include "../../pools/contract/strategy.h"

enum { FORGETFUL_MAX_KINDS = 256 };

struct Strategy {
    const ObjectKind *kinds;
    GameObject *spare[FORGETFUL_MAX_KINDS];
};

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)kind_count, (void)settings;
    memset(strategy, 0, sizeof *strategy);
    strategy->kinds = kinds;
    return true;
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    (void)strategy, (void)kind, (void)count;
    return true;
}

static inline GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = __atomic_exchange_n(&strategy->spare[kind->id], NULL, __ATOMIC_ACQ_REL);
    if (object) {
        return object;
    }
    object = object_create(kind);
    return object ? object_reset(kind, object) : NULL;
}

static inline void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                    GameObject *object) {
    GameObject *older = __atomic_exchange_n(&strategy->spare[kind->id], object, __ATOMIC_ACQ_REL);
    if (older) {
        object_destroy(kind, older);
    }
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    for (size_t i = 0; i < FORGETFUL_MAX_KINDS; ++i) {
        if (strategy->spare[i]) {
            object_destroy(&strategy->kinds[i], strategy->spare[i]);
            strategy->spare[i] = NULL;
        }
    }
}

static inline void strategy_destroy(Strategy *strategy) {
    strategy_trim(strategy);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    return __atomic_load_n(&strategy->spare[kind->id], __ATOMIC_RELAXED) != NULL;
}

#endif
