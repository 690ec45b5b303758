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

MicroOrder order_newest_first(uint32_t live) {
    uint32_t *releases = counting(MICRO_BATCH, live);
    uint32_t *acquires = counting(MICRO_BATCH, live);
    for (uint32_t i = 0; i < MICRO_BATCH; ++i) {
        releases[i] = live - 1 - i;
        acquires[i] = live - MICRO_BATCH + i;
    }
    return (MicroOrder){
        .releases = releases, .acquires = acquires, .batch = MICRO_BATCH, .period = MICRO_BATCH};
}

MicroOrder order_oldest_first(uint32_t live) {
    const uint32_t *slots = counting(live + MICRO_BATCH, live);
    return (MicroOrder){.releases = slots, .acquires = slots, .batch = MICRO_BATCH, .period = live};
}

// One shuffle of all the slots after another, each cut to whole batches so that none holds a slot
// twice.
static MicroOrder shuffled(uint32_t first, uint32_t live, uint32_t batch) {
    uint32_t used = live - live % batch;
    uint32_t period = (MIN_RANDOM_PERIOD + used - 1) / used * used;
    uint32_t *slots = worker_map_memory((period - used + live) * sizeof *slots);
    Rng rng = {live};
    for (uint32_t start = 0; start < period; start += used) {
        for (uint32_t i = 0; i < live; ++i) {
            slots[start + i] = first + i;
        }
        rng_shuffle(&rng, slots + start, live);
    }
    return (MicroOrder){.releases = slots, .acquires = slots, .batch = batch, .period = period};
}

MicroOrder order_all_at_once(uint32_t live) {
    MicroOrder order = shuffled(0, live, live);
    order.acquires = counting(order.period, live);
    return order;
}

MicroOrder order_random_among(uint32_t first, uint32_t count) {
    return shuffled(first, count, count < MICRO_BATCH ? count : MICRO_BATCH);
}

MicroOrder order_random(uint32_t live) {
    return order_random_among(0, live);
}
