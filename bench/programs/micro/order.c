#include "programs/micro/order.h"

#include "engine/random.h"
#include "programs/worker/io.h"

// Too long for a branch predictor to learn, and short enough to leave room in the first cache.
enum { MIN_RANDOM_PERIOD = 4096 };

// 0, 1, ... live - 1, 0, 1, ...
static uint32_t *counting(uint32_t length, uint32_t live) {
    uint32_t *slots = worker_map_memory(length * sizeof *slots);
    for (uint32_t i = 0, slot = 0; i < length; ++i) {
        slots[i] = slot;
        slot = slot + 1 < live ? slot + 1 : 0;
    }
    return slots;
}

static MicroOrder newest_first(uint32_t live) {
    uint32_t *releases = counting(MICRO_BATCH, live);
    uint32_t *acquires = counting(MICRO_BATCH, live);
    for (uint32_t i = 0; i < MICRO_BATCH; ++i) {
        releases[i] = live - 1 - i;
        acquires[i] = live - MICRO_BATCH + i;
    }
    return (MicroOrder){releases, acquires, MICRO_BATCH, MICRO_BATCH};
}

static MicroOrder oldest_first(uint32_t live) {
    const uint32_t *slots = counting(live + MICRO_BATCH, live);
    return (MicroOrder){slots, slots, MICRO_BATCH, live};
}

// One shuffle of all the slots after another, each cut to whole batches so that none holds a slot
// twice.
static MicroOrder shuffled(uint32_t live, uint32_t batch) {
    uint32_t used = live - live % batch;
    uint32_t period = (MIN_RANDOM_PERIOD + used - 1) / used * used;
    uint32_t *slots = worker_map_memory((period - used + live) * sizeof *slots);
    Rng rng = {live};
    for (uint32_t start = 0; start < period; start += used) {
        for (uint32_t i = 0; i < live; ++i) {
            slots[start + i] = i;
        }
        rng_shuffle(&rng, slots + start, live);
    }
    return (MicroOrder){slots, slots, batch, period};
}

static MicroOrder all_at_once(uint32_t live) {
    MicroOrder order = shuffled(live, live);
    order.acquires = counting(order.period, live);
    return order;
}

MicroOrder micro_order(MicroPattern pattern, uint32_t live) {
    switch (pattern) {
    case MICRO_LIFO:
        return newest_first(live);
    case MICRO_FIFO:
        return oldest_first(live);
    case MICRO_RANDOM:
        return shuffled(live, MICRO_BATCH);
    default:
        return all_at_once(live);
    }
}
