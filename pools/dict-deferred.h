// dict-deferred: dict, but a release only queues the object until the end of the frame
// settings: batch
//
// A released object stays intact until strategy_end_frame, so collision handling may release at
// any time. Null is ignored, and so is a second release before the object is next acquired. The
// queue runs through a ticket just before each object, so queueing never allocates.
//
//     strategy_release(&pool, &slime_kind, slime);
//     strategy_release(&pool, &slime_kind, slime); // hit twice: no harm
//     strategy_end_frame(&pool);
#ifndef POOLS_DICT_DEFERRED_H
#define POOLS_DICT_DEFERRED_H

#include "contract/name_table.h"
#include "contract/strategy.h"

// Tells code that works with any strategy that a release takes effect at the end of the frame.
#define STRATEGY_DEFERS_RELEASE

typedef struct {
    GameObject *next;
    uint32_t kind_id;
    bool released;
} ReleaseTicket;

struct Strategy {
    NameTable table;
    GameObject *first_queued, *last_queued;
};

static inline ReleaseTicket *release_ticket(GameObject *object) {
    return (ReleaseTicket *)object - 1;
}

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    strategy->first_queued = strategy->last_queued = NULL;
    return name_table_init(&strategy->table, kinds, kind_count, settings, sizeof(ReleaseTicket));
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    return name_table_prewarm(&strategy->table, kind->id, count);
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = name_table_take(&strategy->table, kind->id);
    if (!object) {
        return NULL;
    }
    release_ticket(object)->released = false;
    return object_hand_out(strategy, kind, object);
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (!object || !pool_check_repeatable_release(strategy, kind, object) ||
        release_ticket(object)->released) {
        return;
    }
    ReleaseTicket ticket = {NULL, kind->id, true};
    *release_ticket(object) = ticket;
    if (strategy->last_queued) {
        release_ticket(strategy->last_queued)->next = object;
    } else {
        strategy->first_queued = object;
    }
    strategy->last_queued = object;
}

static inline void strategy_end_frame(Strategy *strategy) {
    GameObject *object = strategy->first_queued;
    strategy->first_queued = strategy->last_queued = NULL;
    while (object) {
        ReleaseTicket ticket = *release_ticket(object);
        object_poison(&strategy->table.kinds[ticket.kind_id], object);
        name_table_put(&strategy->table, ticket.kind_id, object);
        object = ticket.next;
    }
}

static inline void strategy_trim(Strategy *strategy) {
    name_table_trim(&strategy->table);
}

static inline void strategy_destroy(Strategy *strategy) {
    strategy_end_frame(strategy);
    name_table_destroy(&strategy->table);
    pool_check_destroy(strategy);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    return name_table_idle_count(&strategy->table, kind->id);
}

#endif
