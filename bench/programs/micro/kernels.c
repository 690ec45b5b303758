// Compiled once per strategy, as C or as C++, with its header included first.
#include "kernels.h"

#include "../../../scenarios/engine/world.h"

struct MicroKernel {
    Strategy strategy;
    GameObject **objects;
    uint32_t live, cursor;
    MicroOrder order;
};

#ifndef MICRO_SIZE
#define MICRO_SIZE MICRO_USUAL_SIZE
#endif

// No template, hooks or components, so that only the pool is timed. It is a constant, size and all,
// because only then can the compiler drop the tests for those.
static const ObjectKind KERNEL_KIND = {
    0,    "block", {"block", MICRO_SIZE, MICRO_ALIGN(MICRO_SIZE), NULL, NULL, 0, NULL},
    NULL, 0,       POOLING_DEFAULT,
    NULL, NULL,    NULL,
    NULL};

// The pointer escapes, or the compiler may delete a malloc and free pair.
WORLD_FAST_PATH GameObject *kernel_touch(GameObject *object) {
    __asm__ volatile("" : "+r"(object));
    *(float *)object = 1;
    return object;
}

// The strategy's calls are inlined whatever their size, but for what it keeps out of line itself.
#define KERNEL_LOOP __attribute__((noinline, flatten))

// A game with one kind holds its pool directly. Going through the adapter would have the compiler
// look the pool up again at each call, but only for pools whose growth it can't see through.
#ifdef POOLS_CONTRACT_BLOCK_ADAPTER_H
typedef BlockPool KernelPool;
#define KERNEL_POOL(kernel) block_adapter_body_pool(&(kernel)->strategy, &KERNEL_KIND)
#define KERNEL_ACQUIRE(pool) ((GameObject *)block_pool_acquire(pool))
#define KERNEL_RELEASE(pool, object) block_pool_release(pool, object)
#else
typedef Strategy KernelPool;
#define KERNEL_POOL(kernel) (&(kernel)->strategy)
#define KERNEL_ACQUIRE(pool) strategy_acquire(pool, &KERNEL_KIND)
#define KERNEL_RELEASE(pool, object) strategy_release(pool, &KERNEL_KIND, object)
#endif

WORLD_FAST_PATH GameObject *kernel_take(KernelPool *pool) {
    GameObject *object = KERNEL_ACQUIRE(pool);
    if (POOL_UNLIKELY(!object)) {
        scenario_fail("the pool ran out of memory");
    }
    return kernel_touch(object);
}

#ifdef BLOCK_POOL_HAS_BATCH
KERNEL_LOOP void kernel_release(MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    KernelPool *pool = KERNEL_POOL(kernel);
    GameObject **objects = kernel->objects;
    void *blocks[MICRO_BATCH];
    for (const uint32_t *end = slots + count; slots < end; slots += MICRO_BATCH) {
        size_t batch = end - slots < MICRO_BATCH ? (size_t)(end - slots) : (size_t)MICRO_BATCH;
        for (size_t i = 0; i < batch; ++i) {
            blocks[i] = objects[slots[i]];
        }
        block_pool_release_many(pool, blocks, batch);
    }
}

KERNEL_LOOP void kernel_acquire(MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    KernelPool *pool = KERNEL_POOL(kernel);
    GameObject **objects = kernel->objects;
    void *blocks[MICRO_BATCH];
    for (const uint32_t *end = slots + count; slots < end; slots += MICRO_BATCH) {
        size_t batch = end - slots < MICRO_BATCH ? (size_t)(end - slots) : (size_t)MICRO_BATCH;
        if (POOL_UNLIKELY(!block_pool_acquire_many(pool, blocks, batch))) {
            scenario_fail("the pool ran out of memory");
        }
        for (size_t i = 0; i < batch; ++i) {
            objects[slots[i]] = kernel_touch((GameObject *)blocks[i]);
        }
    }
}
#else
KERNEL_LOOP void kernel_release(MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    KernelPool *pool = KERNEL_POOL(kernel);
    GameObject **objects = kernel->objects;
    for (const uint32_t *end = slots + count; slots < end; ++slots) {
        KERNEL_RELEASE(pool, objects[*slots]);
    }
}

KERNEL_LOOP void kernel_acquire(MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    KernelPool *pool = KERNEL_POOL(kernel);
    GameObject **objects = kernel->objects;
    for (const uint32_t *end = slots + count; slots < end; ++slots) {
        objects[*slots] = kernel_take(pool);
    }
}
#endif

void kernel_run(MicroKernel *kernel, uint64_t steps) {
    const MicroOrder order = kernel->order;
    uint32_t cursor = kernel->cursor;
    for (; steps > 0; --steps) {
        kernel_release(kernel, order.releases + cursor, order.batch);
        strategy_end_frame(&kernel->strategy);
        kernel_acquire(kernel, order.acquires + cursor, order.batch);
        cursor = order_next(&order, cursor);
    }
    kernel->cursor = cursor;
}

// In a game other code runs between two calls, so the pool's state can't stay in registers.
// Without this the compiler would cancel a release against the acquire that follows it.
#define KERNEL_BETWEEN_CALLS() __asm__ volatile("" ::: "memory")

KERNEL_LOOP void kernel_alternate(MicroKernel *kernel, uint64_t steps) {
    const MicroOrder order = kernel->order;
    KernelPool *pool = KERNEL_POOL(kernel);
    GameObject **objects = kernel->objects;
    for (; steps > 0; --steps) {
        const uint32_t *slots = order.releases + kernel->cursor;
        for (const uint32_t *end = slots + order.batch; slots < end; ++slots) {
            GameObject **slot = &objects[*slots];
            KERNEL_RELEASE(pool, *slot);
            KERNEL_BETWEEN_CALLS();
            *slot = kernel_take(pool);
            KERNEL_BETWEEN_CALLS();
        }
        strategy_end_frame(&kernel->strategy);
        kernel->cursor = order_next(&order, kernel->cursor);
    }
}

void kernel_read(const MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    GameObject **objects = kernel->objects;
    for (const uint32_t *end = slots + count; slots < end; ++slots) {
        (void)*(volatile float *)objects[*slots];
    }
}

void kernel_end_frame(MicroKernel *kernel) {
    strategy_end_frame(&kernel->strategy);
}

MicroKernel *kernel_create(uint32_t live, MicroOrder order) {
    MicroKernel *kernel = GAME_ARRAY(MicroKernel, 1);
    kernel->objects = GAME_ARRAY(GameObject *, live);
    kernel->live = live;
    kernel->order = order;
    return kernel;
}

void kernel_fill(MicroKernel *kernel) {
    if (!strategy_init(&kernel->strategy, &KERNEL_KIND, 1, NULL)) {
        scenario_fail("the pool could not be set up");
    }
    for (uint32_t slot = 0; slot < kernel->live; ++slot) {
        kernel_acquire(kernel, &slot, 1);
    }
}

void kernel_write_all(MicroKernel *kernel) {
    for (uint32_t slot = 0; slot < kernel->live; ++slot) {
        memset(kernel->objects[slot], 1, MICRO_SIZE);
    }
}

void kernel_destroy(MicroKernel *kernel) {
    for (uint32_t slot = 0; slot < kernel->live; ++slot) {
        kernel_release(kernel, &slot, 1);
    }
    strategy_end_frame(&kernel->strategy);
    strategy_destroy(&kernel->strategy);
    POOL_FREE(kernel->objects);
    POOL_FREE(kernel);
}
