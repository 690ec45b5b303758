// What the runner and a micro program agree on. It is built for one size, given by -DMICRO_SIZE.
//
//   PROGRAM PATTERN LIVE SECONDS   times the cell and prints Google Benchmark's JSON
//   PROGRAM PATTERN LIVE count     prints {"peak_bytes": N}; needs the allocation counter
//   PROGRAM PATTERN LIVE held      prints {"held_bytes": N}: how much its resident memory grew
#ifndef PROTOCOL_MICRO_H
#define PROTOCOL_MICRO_H

#include <stdbool.h>
#include <string.h>

#define MICRO_DEFAULT_PATTERNS "lifo,fifo,random,burst,alternate"
#define MICRO_PATTERN_CHOICES MICRO_DEFAULT_PATTERNS ",handoff,contended"

// Two threads then share the pool, each on a core of its own.
static inline bool micro_is_threaded(const char *pattern) {
    return strcmp(pattern, "handoff") == 0 || strcmp(pattern, "contended") == 0;
}

enum {
    MICRO_BATCH = 32, // objects released, then acquired, in one step of most patterns
    MICRO_MIN_LIVE = MICRO_BATCH,
    MICRO_MAX_LIVE = 10000000,
    MICRO_MIN_SIZE = 8,
    MICRO_USUAL_SIZE = 64, // without that flag
    MICRO_MAX_SIZE = 65536,
    MICRO_MAX_BYTES = 1 << 30 // live times size
};

#define MICRO_ALIGN(size) ((size) % 16 == 0 ? 16 : 8)

// The label of a row whose figure comes from part of a step.
#define MICRO_CUT_SHORT "cut short"

#endif
