// Rough prices with no pool, from which a scenario estimates its cost. They only have to tell a
// run of seconds from one of hours.
#ifndef SCENARIOS_COMMON_COSTS_H
#define SCENARIOS_COMMON_COSTS_H

#include "../engine/params.h"

// What malloc adds to each block.
#define COST_BLOCK_BYTES 16.0

// The bytes of `live` objects of a kind, or of more if that many are pre-warmed.
static inline double cost_of_kind(const GameSetup *setup, const char *name, double live,
                                  double bytes_each) {
    double prewarmed = (double)game_prewarm(setup, name);
    return (live > prewarmed ? live : prewarmed) * (bytes_each + COST_BLOCK_BYTES);
}

// The seconds to update one block, in a world of so many bytes.
static inline double cost_of_visit(double world_bytes) {
    return world_bytes < 4e6 ? 2.5e-9 : 10e-9;
}

// The seconds to make, fill and free an object of so many blocks and bytes.
static inline double cost_of_spawn(double blocks, double bytes) {
    return blocks * 40e-9 + bytes * 1e-10;
}

#endif
