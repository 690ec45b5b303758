// generic: the queue, declared for any type in one line by a type-safe macro
// default: yes
//
// POOL_QUEUE(Pool, prefix, Type) declares a pool for a plain struct. It is ready when zeroed. An
// acquired object is zeroed too, or null when out of memory.
//
//     POOL_QUEUE(ShotPool, shots, Shot)
//
//     static ShotPool pool;
//     shots_prewarm(&pool, 300);
//     Shot *shot = shots_acquire(&pool);
//     shots_release(&pool, shot);
//     shots_trim(&pool);
//     shots_destroy(&pool);
#ifndef POOLS_GENERIC_H
#define POOLS_GENERIC_H

#include "contract/fifo.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define POOL_QUEUE(Pool, prefix, Type)                                                             \
    POOL_FIFO(Pool, prefix, Type)                                                                  \
    static inline Type *prefix##_create(Pool *pool) {                                              \
        (void)pool;                                                                                \
        return POOL_ALLOCATE_ARRAY(Type, 1);                                                       \
    }                                                                                              \
    static inline void prefix##_dispose(Pool *pool, Type *object) {                                \
        (void)pool;                                                                                \
        POOL_UNPOISON(object, sizeof(Type));                                                       \
        POOL_FREE(object);                                                                         \
    }                                                                                              \
    POOL_FAST_PATH Type *prefix##_acquire(Pool *pool) {                                            \
        Type *object = NULL;                                                                       \
        if (prefix##_take(pool, &object)) {                                                        \
            pool_check_acquire(pool, NULL, object);                                                \
            POOL_UNPOISON(object, sizeof(Type));                                                   \
            memset(object, 0, sizeof(Type));                                                       \
        }                                                                                          \
        return object;                                                                             \
    }                                                                                              \
    POOL_FAST_PATH void prefix##_release(Pool *pool, Type *object) {                               \
        if (pool_check_release(pool, NULL, object)) {                                              \
            POOL_POISON(object, sizeof(Type));                                                     \
            prefix##_put(pool, object);                                                            \
        }                                                                                          \
    }                                                                                              \
    /* Every object has been released. */                                                          \
    POOL_SLOW_PATH void prefix##_destroy(Pool *pool) {                                             \
        prefix##_trim(pool);                                                                       \
        pool_check_destroy(pool);                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

// The strategy is the same queue, of objects that are built and reset as their kind says.
POOL_FIFO_OF_KIND(KindPool, kind_pool)

#include "contract/per_kind.h"

#endif
