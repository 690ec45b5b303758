// A pool that keeps the contract and, in a game, takes up the bad habit that $COSTLY names. With
// COSTLY_NEVER it has none, as the old side of a gate.
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COSTLY_MAX_IDLE = 4096, COSTLY_STALL_PERIOD = 500 };

typedef struct {
    size_t size, align, idle_count, calls;
    bool allocates, crawls, stalls, crashes, hangs;
    void *idle[COSTLY_MAX_IDLE];
} BlockPool;

static inline bool has_habit(const char *name) {
#ifdef COSTLY_NEVER
    (void)name;
    return false;
#else
    const char *habit = getenv("COSTLY");
    return habit && strcmp(habit, name) == 0 && strstr(program_invocation_name, "/blaster/");
#endif
}

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    *pool = (BlockPool){.size = (size + align - 1) / align * align,
                        .align = align,
                        .allocates = has_habit("allocates"),
                        .crawls = has_habit("crawls"),
                        .stalls = has_habit("stalls"),
                        .crashes = has_habit("crashes"),
                        .hangs = has_habit("hangs")};
    return true;
}

static inline void waste(size_t steps) {
    for (volatile size_t step = 0; step < steps; step = step + 1) {
    }
}

static inline void *block_pool_acquire(BlockPool *pool) {
    bool is_due = ++pool->calls % COSTLY_STALL_PERIOD == 0;
    if (pool->allocates && pool->calls == 1) {
        void *volatile extra = malloc(1);
        free(extra);
    }
    if (pool->crashes && is_due) {
        abort();
    }
    while (pool->hangs && is_due) {
        pause();
    }
    waste(pool->crawls ? 5000 : pool->stalls && is_due ? 5000 * COSTLY_STALL_PERIOD : 0);
    return pool->idle_count > 0 ? pool->idle[--pool->idle_count]
                                : aligned_alloc(pool->align, pool->size);
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    if (pool->idle_count < COSTLY_MAX_IDLE) {
        pool->idle[pool->idle_count++] = block;
    } else {
        free(block);
    }
}

static inline void block_pool_destroy(BlockPool *pool) {
    while (pool->idle_count > 0) {
        free(pool->idle[--pool->idle_count]);
    }
}
