// A small seeded generator, SplitMix64 (Steele, Lea and Flood), the same on every platform.
#ifndef SCENARIOS_ENGINE_RANDOM_H
#define SCENARIOS_ENGINE_RANDOM_H

#include <stdint.h>

// Any state is a good seed.
typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_next(Rng *rng) {
    uint64_t bits = rng->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

// From 0 to bound - 1.
static inline uint32_t rng_below(Rng *rng, uint32_t bound) {
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

static inline void rng_shuffle(Rng *rng, uint32_t *items, uint32_t count) {
    for (; count > 1; --count) {
        uint32_t other = rng_below(rng, count);
        uint32_t last = items[count - 1];
        items[count - 1] = items[other];
        items[other] = last;
    }
}

#endif
