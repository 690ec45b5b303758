// `slab`, with slowed calls, as `calibrate` gates it. A variable gives the steps of arithmetic for
// each acquire, so that every slowdown is the same program.
#ifndef PROGRAMS_CALIBRATION_SLOWED_SLAB_H
#define PROGRAMS_CALIBRATION_SLOWED_SLAB_H

#include <stdlib.h>

#define block_pool_init slab_pool_init
#define block_pool_acquire slab_pool_acquire
#include "../../../pools/slab.h"
#undef block_pool_init
#undef block_pool_acquire

// A few steps would hide behind the game's own work, so they are saved up.
enum { SLOWED_PERIOD = 256 };
static uint64_t slowed_steps, slowed_calls;

static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
#ifdef SLOWED_NEW
    const char *work = getenv("POOLBENCH_NEW_WORK");
#else
    const char *work = getenv("POOLBENCH_OLD_WORK");
#endif
    slowed_steps = work ? (uint64_t)(strtod(work, NULL) * SLOWED_PERIOD) : 0;
    return slab_pool_init(pool, size, align);
}

static inline void *block_pool_acquire(BlockPool *pool) {
    if (++slowed_calls % SLOWED_PERIOD == SLOWED_PERIOD / 8) {
        uint64_t bits = slowed_calls;
        for (uint64_t step = 0; step < slowed_steps; ++step) {
            bits = bits * 0x9E3779B97F4A7C15U + step;
            __asm__ volatile("" : "+r"(bits));
        }
    }
    return slab_pool_acquire(pool);
}

#endif
