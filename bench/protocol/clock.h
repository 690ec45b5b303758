// Clock readings, for the runner and for the programs it drives.
#ifndef PROTOCOL_CLOCK_H
#define PROTOCOL_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t clock_read_ns(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline uint64_t clock_ns(void) {
    return clock_read_ns(CLOCK_MONOTONIC);
}

static inline double clock_seconds(void) {
    return (double)clock_ns() * 1e-9;
}

#endif
