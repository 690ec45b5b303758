// What passes between the runner and a scenario program, on descriptors 3 (in) and 4 (out).
//
//   PROGRAM [--count | --lockstep] [--fps N] [--input FILE] [--extra-work N] [key=value...]
//
// With no mode it plays once and prints its checksum; with --digest, its digest too.
// --count writes a FrameCount per frame, a KindCount per kind, and a CountTotals.
// --lockstep writes a byte when ready. Each uint32_t it then reads is a step, answered by a byte:
// the first loads the level, and the others name the frame to stop before. One more step, after
// the last frame, asks for a RoundTotals and each frame's time as a uint32_t of nanoseconds.
#ifndef PROTOCOL_WORKER_H
#define PROTOCOL_WORKER_H

#include <stdint.h>

#include "engine/object_counts.h"

enum { WORKER_READS = 3, WORKER_WRITES = 4, FACT_KEY_SIZE = 40 };
// Before each step a program brings its data back into the caches, unless it has more than this,
// which few caches would hold.
enum { WORKER_WARMS_BYTES = 32 << 20 };

typedef struct {
    uint64_t digest; // of the game so far
    uint64_t allocations, frees, allocated_bytes, held_bytes, live;
    uint64_t idle; // UINT64_MAX if the strategy can't tell
} FrameCount;

typedef struct {
    uint64_t size, align, bytes, acquires, peak_live, p99_live;
} KindCount;

typedef struct {
    uint64_t checksum, acquires, releases, peak_live;
    uint64_t setup_allocations, teardown_allocations, peak_bytes;
    uint64_t fact_count;
    struct {
        char key[FACT_KEY_SIZE];
        double value;
    } facts[GAME_MAX_FACTS];
} CountTotals;

typedef struct {
    uint64_t checksum, load_ns;
    uint64_t preempted_ns;  // of the frames' time, how much other processes had the core
    uint64_t background_ns; // the longest that threads worked on after a frame
    uint64_t resident_bytes, minor_faults;
} RoundTotals;

#endif
