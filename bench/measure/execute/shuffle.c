#include "measure/execute/shuffle.h"

#include "base/memory.h"
#include "engine/random.h"
#include "protocol/clock.h"

static Rng *shared_rng(void) {
    static Rng rng;
    if (rng.state == 0) {
        rng.state = clock_ns();
    }
    return &rng;
}

uint32_t random_below(uint32_t bound) {
    return rng_below(shared_rng(), bound);
}

uint32_t *shuffled_order(size_t count) {
    uint32_t *order = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; ++i) {
        order[i] = i;
    }
    rng_shuffle(shared_rng(), order, (uint32_t)count);
    return order;
}
