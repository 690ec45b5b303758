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
    0,    "block", {"block", MICRO_SIZE, MICRO_SIZE % 16 == 0 ? 16 : 8, NULL, NULL, 0, NULL},
    NULL, 0,       POOLING_DEFAULT,
    NULL, NULL,    NULL,
    NULL};

// The pointer escapes, or the compiler may delete a malloc and free pair.
WORLD_FAST_PATH GameObject *kernel_touch(GameObject *object) {
    __asm__ volatile("" : "+r"(object));
    *(float *)object = 1;
    return object;
}

// Each of the strategy's calls then has one caller, into which it is inlined whatever its size.
#define KERNEL_LOOP __attribute__((noinline))

#ifdef BLOCK_POOL_HAS_BATCH
KERNEL_LOOP void kernel_release(MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    BlockPool *pool = block_adapter_body_pool(&kernel->strategy, &KERNEL_KIND);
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
    BlockPool *pool = block_adapter_body_pool(&kernel->strategy, &KERNEL_KIND);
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
    GameObject **objects = kernel->objects;
    for (const uint32_t *end = slots + count; slots < end; ++slots) {
        strategy_release(&kernel->strategy, &KERNEL_KIND, objects[*slots]);
    }
}

KERNEL_LOOP void kernel_acquire(MicroKernel *kernel, const uint32_t *slots, uint32_t count) {
    GameObject **objects = kernel->objects;
    for (const uint32_t *end = slots + count; slots < end; ++slots) {
        GameObject *object = strategy_acquire(&kernel->strategy, &KERNEL_KIND);
        if (POOL_UNLIKELY(!object)) {
            scenario_fail("the pool ran out of memory");
        }
        objects[*slots] = kernel_touch(object);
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
        cursor += order.batch;
        cursor -= cursor >= order.period ? order.period : 0;
    }
    kernel->cursor = cursor;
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
