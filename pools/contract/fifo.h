// The ring of queue.h, stamped out for any type. POOL_FIFO(Pool, prefix, Type) declares Pool, which
// is empty when zeroed, and prefix_prewarm, _take, _put, _trim and _idle_count. Whoever uses it
// then defines prefix_create and prefix_dispose, which make and unmake one object.
#ifndef POOLS_CONTRACT_FIFO_H
#define POOLS_CONTRACT_FIFO_H

#include "object.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define POOL_FIFO(Pool, prefix, Type)                                                              \
    typedef struct {                                                                               \
        Type **ring;                                                                               \
        size_t mask, head, tail, made;                                                             \
        const ObjectKind *kind; /* for prefix_create and prefix_dispose, if they want one */       \
    } Pool;                                                                                        \
    static inline Type *prefix##_create(Pool *pool);                                               \
    POOL_FAST_PATH size_t prefix##_idle_count(const Pool *pool) {                                  \
        return pool->tail - pool->head;                                                            \
    }                                                                                              \
    POOL_FAST_PATH void prefix##_put(Pool *pool, Type *object) {                                   \
        pool->ring[pool->tail++ & pool->mask] = object;                                            \
    }                                                                                              \
    POOL_SLOW_PATH bool prefix##_resize(Pool *pool, size_t count) {                                \
        size_t length = pool_capacity_for(count);                                                  \
        Type **ring = POOL_ALLOCATE_ARRAY(Type *, length);                                         \
        if (!ring) {                                                                               \
            return false;                                                                          \
        }                                                                                          \
        for (size_t i = pool->head; i != pool->tail; ++i) {                                        \
            ring[i & (length - 1)] = pool->ring[i & pool->mask];                                   \
        }                                                                                          \
        POOL_FREE(pool->ring);                                                                     \
        pool->ring = ring;                                                                         \
        pool->mask = length - 1;                                                                   \
        return true;                                                                               \
    }                                                                                              \
    POOL_SLOW_PATH bool prefix##_grow(Pool *pool) {                                                \
        bool full = !pool->ring || pool->made > pool->mask;                                        \
        if (full && !prefix##_resize(pool, pool->made + 1)) {                                      \
            return false;                                                                          \
        }                                                                                          \
        Type *object = prefix##_create(pool);                                                      \
        if (!object) {                                                                             \
            return false;                                                                          \
        }                                                                                          \
        prefix##_put(pool, object);                                                                \
        ++pool->made;                                                                              \
        return true;                                                                               \
    }                                                                                              \
    POOL_SLOW_PATH bool prefix##_prewarm(Pool *pool, size_t count) {                               \
        while (prefix##_idle_count(pool) < count && prefix##_grow(pool)) {                         \
        }                                                                                          \
        return prefix##_idle_count(pool) >= count;                                                 \
    }                                                                                              \
    /* False when out of memory. The object is as it was left. */                                  \
    POOL_FAST_PATH bool prefix##_take(Pool *pool, Type **object) {                                 \
        if (POOL_UNLIKELY(pool->head == pool->tail) && !prefix##_grow(pool)) {                     \
            return false;                                                                          \
        }                                                                                          \
        *object = pool->ring[pool->head++ & pool->mask];                                           \
        return true;                                                                               \
    }                                                                                              \
    static inline void prefix##_dispose(Pool *pool, Type *object);                                 \
    POOL_SLOW_PATH void prefix##_trim(Pool *pool) {                                                \
        for (; pool->head != pool->tail; --pool->made) {                                           \
            prefix##_dispose(pool, pool->ring[pool->head++ & pool->mask]);                         \
        }                                                                                          \
        if (pool->made == 0) {                                                                     \
            POOL_FREE(pool->ring);                                                                 \
            pool->ring = NULL;                                                                     \
        } else if (pool_capacity_for(pool->made) <= pool->mask) {                                  \
            prefix##_resize(pool, pool->made);                                                     \
        }                                                                                          \
    }

// The same for the objects of one kind.
#define POOL_FIFO_OF_KIND(Pool, prefix)                                                            \
    POOL_FIFO(Pool, prefix, GameObject)                                                            \
    static inline GameObject *prefix##_create(Pool *pool) {                                        \
        return object_create(pool->kind);                                                          \
    }                                                                                              \
    static inline void prefix##_dispose(Pool *pool, GameObject *object) {                          \
        object_destroy(pool->kind, object);                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

#endif
