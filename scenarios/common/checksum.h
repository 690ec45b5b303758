// The cheap running checksum that a game keeps in timed passes, where the digest would cost too
// much.
#ifndef SCENARIOS_COMMON_CHECKSUM_H
#define SCENARIOS_COMMON_CHECKSUM_H

#include <stdint.h>

static inline uint64_t checksum_with(uint64_t checksum, uint64_t value) {
    return ((checksum << 7 | checksum >> 57) ^ value) * 0x9E3779B97F4A7C15U;
}

#endif
