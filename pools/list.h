// list: a growable array; takes element 0 and shifts the rest down, appends on return
// default: yes
//
// An acquire takes time in step with the number of idle objects. It is used as queue.h is.
#ifndef POOLS_LIST_H
#define POOLS_LIST_H

#include "contract/array.h"
#include "contract/object.h"

typedef struct {
    PoolArray idle; // has room for every object made, so a release never allocates
    size_t made;
    const ObjectKind *kind;
} KindPool;

POOL_SLOW_PATH bool kind_pool_prewarm(KindPool *pool, size_t count) {
    for (; pool->idle.count < count; ++pool->made) {
        bool has_room = pool_array_reserve(&pool->idle, pool->made + 1);
        GameObject *object = has_room ? object_create(pool->kind) : NULL;
        if (!object) {
            return false;
        }
        pool_array_push(&pool->idle, object);
    }
    return true;
}

POOL_FAST_PATH bool kind_pool_take(KindPool *pool, GameObject **object) {
    if (POOL_UNLIKELY(pool->idle.count == 0) && !kind_pool_prewarm(pool, 1)) {
        return false;
    }
    *object = (GameObject *)pool->idle.items[0];
    memmove(pool->idle.items, pool->idle.items + 1, --pool->idle.count * sizeof(void *));
    return true;
}

POOL_FAST_PATH void kind_pool_put(KindPool *pool, GameObject *object) {
    pool_array_push(&pool->idle, object);
}

static inline void kind_pool_trim(KindPool *pool) {
    for (; pool->idle.count > 0; --pool->made) {
        object_destroy(pool->kind, (GameObject *)pool_array_pop(&pool->idle));
    }
    pool_array_fit(&pool->idle, pool->made);
}

static inline size_t kind_pool_idle_count(const KindPool *pool) {
    return pool->idle.count;
}

#include "contract/per_kind.h"

#endif
