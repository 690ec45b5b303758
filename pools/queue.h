// queue: first in, first out, written by hand; grows by one object when empty
// default: yes
//
// Each kind's idle objects wait in a ring. The ring has room for every object made, so a release
// never allocates, and once the pool is warm neither does an acquire.
//
//     Strategy pool;
//     strategy_init(&pool, &shot_kind, 1, NULL);
//     strategy_prewarm(&pool, &shot_kind, 300);
//     GameObject *shot = strategy_acquire(&pool, &shot_kind);
//     strategy_release(&pool, &shot_kind, shot);
//     strategy_destroy(&pool);
#ifndef POOLS_QUEUE_H
#define POOLS_QUEUE_H

#include "contract/strategy.h"

typedef struct {
    GameObject **ring;
    size_t mask;       // the ring's length, a power of two, less one
    size_t head, tail; // both only count up; the idle objects lie between them
    size_t made;       // idle and live together
    const ObjectKind *kind;
} ObjectQueue;

struct Strategy {
    ObjectQueue *queues; // one for each kind
    size_t queue_count;
};

// Moves the idle objects to the shortest ring that has room for `count`.
static inline bool queue_resize(ObjectQueue *queue, size_t count) {
    size_t length = pool_capacity_for(count);
    GameObject **ring = POOL_ALLOCATE_ARRAY(GameObject *, length);
    if (!ring) {
        return false;
    }
    for (size_t i = queue->head; i != queue->tail; ++i) {
        ring[i & (length - 1)] = queue->ring[i & queue->mask];
    }
    POOL_FREE(queue->ring);
    queue->ring = ring;
    queue->mask = length - 1;
    return true;
}

POOL_SLOW_PATH bool queue_grow(ObjectQueue *queue) {
    bool full = !queue->ring || queue->made > queue->mask;
    if (full && !queue_resize(queue, queue->made + 1)) {
        return false;
    }
    GameObject *object = object_create(queue->kind);
    if (!object) {
        return false;
    }
    queue->ring[queue->tail++ & queue->mask] = object;
    ++queue->made;
    return true;
}

static inline void queue_trim(ObjectQueue *queue) {
    for (; queue->head != queue->tail; --queue->made) {
        object_destroy(queue->kind, queue->ring[queue->head++ & queue->mask]);
    }
    if (queue->made == 0) {
        POOL_FREE(queue->ring);
        queue->ring = NULL;
    } else if (pool_capacity_for(queue->made) <= queue->mask) {
        queue_resize(queue, queue->made); // if this fails, the long ring still serves
    }
}

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)settings;
    strategy->queue_count = kind_count;
    strategy->queues = POOL_ALLOCATE_ARRAY(ObjectQueue, kind_count);
    for (size_t i = 0; strategy->queues && i < kind_count; ++i) {
        ObjectQueue empty = {NULL, 0, 0, 0, 0, &kinds[i]};
        strategy->queues[i] = empty;
    }
    return strategy->queues != NULL;
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    return strategy->queues[kind->id].tail - strategy->queues[kind->id].head;
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    while (strategy_idle_count(strategy, kind) < count) {
        if (!queue_grow(&strategy->queues[kind->id])) {
            return false;
        }
    }
    return true;
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    ObjectQueue *queue = &strategy->queues[kind->id];
    if (POOL_UNLIKELY(queue->head == queue->tail) && !queue_grow(queue)) {
        return NULL;
    }
    return object_hand_out(strategy, kind, queue->ring[queue->head++ & queue->mask]);
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (object_take_back(strategy, kind, object)) {
        ObjectQueue *queue = &strategy->queues[kind->id];
        queue->ring[queue->tail++ & queue->mask] = object;
    }
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    for (size_t i = 0; i < strategy->queue_count; ++i) {
        queue_trim(&strategy->queues[i]);
    }
}

static inline void strategy_destroy(Strategy *strategy) {
    strategy_trim(strategy);
    POOL_FREE(strategy->queues);
    pool_check_destroy(strategy);
}

#endif
