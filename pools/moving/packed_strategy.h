// packed.h as a strategy, for poolbench. The bodies of all kinds lie in one packed pool, and their
// components come from the heap. It keeps the contract but for one promise: objects move. So only
// a scenario that leaves its live list to the pool can play it.
#ifndef POOLS_MOVING_PACKED_STRATEGY_H
#define POOLS_MOVING_PACKED_STRATEGY_H

#include "../contract/strategy.h"
#include "../packed.h"

#define POOL_MOVES_OBJECTS

struct Strategy {
    Packed bodies;
    size_t prewarmed; // of all kinds together
};

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)settings;
    size_t size = 1;
    size_t align = 1;
    for (const ObjectKind *kind = kinds; kind < kinds + kind_count; ++kind) {
        size = object_block_size(kind) > size ? object_block_size(kind) : size;
        align = object_block_align(kind) > align ? object_block_align(kind) : align;
    }
    strategy->prewarmed = 0;
    return packed_init(&strategy->bodies, size, align);
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    (void)kind;
    bool ready = packed_reserve(&strategy->bodies, strategy->prewarmed + count);
    strategy->prewarmed += ready ? count : 0;
    return ready;
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = (GameObject *)packed_acquire(&strategy->bodies, NULL);
    if (POOL_UNLIKELY(!object)) {
        return NULL;
    }
    if (POOL_UNLIKELY(!object_build(kind, object))) {
        packed_release_at(&strategy->bodies, packed_count(&strategy->bodies) - 1);
        return NULL;
    }
    return object_reset(kind, object);
}

// Leaves the bare body.
POOL_FAST_PATH void packed_strategy_unbuild(const ObjectKind *kind, GameObject *object) {
    if (kind->destruct) {
        kind->destruct(kind, object);
    }
    object_free_components(kind, object, kind->component_count);
}

static inline void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                    GameObject *object) {
    Packed *bodies = &strategy->bodies;
    packed_strategy_unbuild(kind, object);
    packed_release_at(bodies, (size_t)((char *)object - bodies->objects) / bodies->stride);
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    strategy->prewarmed = 0;
    packed_trim(&strategy->bodies);
}

static inline void strategy_destroy(Strategy *strategy) {
    packed_destroy(&strategy->bodies);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    (void)strategy, (void)kind;
    return STRATEGY_IDLE_UNKNOWN;
}

#endif
