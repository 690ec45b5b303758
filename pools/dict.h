// dict: one hash map for all kinds, from a kind's name to its idle objects; a miss makes a batch
// default: yes
// settings: batch
//
// Acquire and release each hash the name. A key and its array are erased when the array empties,
// so a release may allocate; if it can't, it destroys the object.
//
//     StrategySettings settings = {.batch = 32}; // 10 if left out
//     strategy_init(&pool, kinds, kind_count, &settings);
#ifndef POOLS_DICT_H
#define POOLS_DICT_H

#include "contract/name_table.h"
#include "contract/strategy.h"

struct Strategy {
    NameTable table;
};

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    return name_table_init(&strategy->table, kinds, kind_count, settings, 0);
}

static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    return name_table_prewarm(&strategy->table, kind->id, count);
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    GameObject *object = name_table_take(&strategy->table, kind->id);
    return object ? object_hand_out(strategy, kind, object) : NULL;
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (object_take_back(strategy, kind, object)) {
        name_table_put(&strategy->table, kind->id, object);
    }
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    name_table_trim(&strategy->table);
}

static inline void strategy_destroy(Strategy *strategy) {
    name_table_destroy(&strategy->table);
    pool_check_destroy(strategy);
}

static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    return name_table_idle_count(&strategy->table, kind->id);
}

#endif
