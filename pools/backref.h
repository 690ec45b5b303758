// backref: a type-erased queue; each object holds a pointer to its pool and returns itself
//
// The pointer lies just before the object and is set once, when the object is made. Code that
// knows neither the pool nor the kind can then release it.
//
//     GameObject *shot = strategy_acquire(&pool, &shot_kind);
//     backref_release(shot);
#ifndef POOLS_BACKREF_H
#define POOLS_BACKREF_H

#include "contract/fifo.h"

POOL_FIFO(BackrefPool, backref_pool, void)

static inline BackrefPool **backref_of(GameObject *object) {
    return (BackrefPool **)object - 1;
}

// False, and an error in a checked build, if the object has a pool already.
static inline bool backref_set_pool(GameObject *object, BackrefPool *pool) {
    if (*backref_of(object)) {
        POOL_REPORT(POOL_BACKREF_SET_TWICE, (*backref_of(object))->kind->name);
        return false;
    }
    *backref_of(object) = pool;
    return true;
}

POOL_FAST_PATH void backref_release(GameObject *object) {
    if (pool_check_release(NULL, NULL, object)) {
        object_poison((*backref_of(object))->kind, object);
        backref_pool_put(*backref_of(object), object);
    }
}

static inline void *backref_pool_create(BackrefPool *pool) {
    GameObject *object = object_create_with_header(pool->kind, sizeof(BackrefPool *));
    if (object) {
        *backref_of(object) = NULL;
        backref_set_pool(object, pool);
    }
    return object;
}

static inline void backref_pool_dispose(BackrefPool *pool, void *object) {
    object_destroy_with_header(pool->kind, (GameObject *)object, sizeof(BackrefPool *));
}

typedef BackrefPool KindPool;
#define kind_pool_prewarm backref_pool_prewarm
#define kind_pool_trim backref_pool_trim
#define kind_pool_idle_count backref_pool_idle_count

POOL_FAST_PATH bool kind_pool_take(KindPool *pool, GameObject **object) {
    void *erased = NULL;
    bool taken = backref_pool_take(pool, &erased);
    *object = (GameObject *)erased;
    return taken;
}

// The object's own pointer decides where it goes.
POOL_FAST_PATH void kind_pool_put(KindPool *named, GameObject *object) {
    (void)named;
    backref_pool_put(*backref_of(object), object);
}

#include "contract/per_kind.h"

#endif
