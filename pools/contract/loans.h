// What a checked build knows: which pool lent each address, and whether it is still out. There is
// one table for the whole program. It lives on the C heap, so that checking changes neither an
// object's layout nor what a pool asks of POOL_ALLOCATE.
#ifndef POOLS_CONTRACT_LOANS_H
#define POOLS_CONTRACT_LOANS_H

#include <stdbool.h>
#include <stdint.h>

#include "memory.h"

typedef struct {
    uintptr_t key;    // the address inverted, which hides no leak from a leak checker; 0 is empty
    const void *pool; // null once that pool is destroyed
    uint32_t kind_id;
    bool live;
} PoolLoan;

typedef struct {
    PoolLoan *slots;
    size_t capacity, used;
    bool locked;
    bool incomplete; // memory ran out, so an unknown address may yet be a pool's
} PoolLoans;

// Weak, so that all source files share it.
__attribute__((weak)) PoolLoans pool_loans;

static inline void pool_loans_lock(void) {
    while (__atomic_test_and_set(&pool_loans.locked, __ATOMIC_ACQUIRE)) {
    }
}

static inline void pool_loans_unlock(void) {
    __atomic_clear(&pool_loans.locked, __ATOMIC_RELEASE);
}

static inline PoolLoan *pool_loans_slot(PoolLoan *slots, size_t capacity, uintptr_t key) {
    size_t at = (size_t)(((uint64_t)key * 0x9E3779B97F4A7C15U) >> 32) & (capacity - 1);
    while (slots[at].key != 0 && slots[at].key != key) {
        at = (at + 1) & (capacity - 1);
    }
    return &slots[at];
}

static inline PoolLoan *pool_loans_find(const void *object) {
    if (!pool_loans.slots) {
        return NULL;
    }
    PoolLoan *loan = pool_loans_slot(pool_loans.slots, pool_loans.capacity, ~(uintptr_t)object);
    return loan->pool ? loan : NULL;
}

static inline bool pool_loans_grow(void) {
    size_t kept = 0;
    for (size_t i = 0; i < pool_loans.capacity; ++i) {
        kept += pool_loans.slots[i].pool != NULL;
    }
    size_t capacity = pool_capacity_for(4 * kept);
    PoolLoan *slots = (PoolLoan *)calloc(capacity, sizeof(PoolLoan));
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < pool_loans.capacity; ++i) {
        if (pool_loans.slots[i].pool) {
            *pool_loans_slot(slots, capacity, pool_loans.slots[i].key) = pool_loans.slots[i];
        }
    }
    free(pool_loans.slots);
    pool_loans.slots = slots;
    pool_loans.capacity = capacity;
    pool_loans.used = kept;
    return true;
}

static inline void pool_loans_add(const void *pool, uint32_t kind_id, const void *object) {
    PoolLoan *loan = pool_loans_find(object);
    if (!loan) {
        if (2 * pool_loans.used >= pool_loans.capacity && !pool_loans_grow()) {
            pool_loans.incomplete = true;
            return;
        }
        loan = pool_loans_slot(pool_loans.slots, pool_loans.capacity, ~(uintptr_t)object);
        pool_loans.used += loan->key == 0;
    }
    PoolLoan made = {~(uintptr_t)object, pool, kind_id, true};
    *loan = made;
}

static inline void pool_loans_forget(const void *pool) {
    bool any_left = false;
    for (size_t i = 0; i < pool_loans.capacity; ++i) {
        if (pool_loans.slots[i].pool == pool) {
            pool_loans.slots[i].pool = NULL;
        }
        any_left = any_left || pool_loans.slots[i].pool;
    }
    if (!any_left) {
        free(pool_loans.slots);
        pool_loans.slots = NULL;
        pool_loans.capacity = pool_loans.used = 0;
    }
}

#endif
