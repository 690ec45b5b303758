// What passes between the runner and a scenario program, on descriptors 3 (in) and 4 (out).
//
//   PROGRAM [MODE] [--fps N] [--input FILE] [--extra-work N] [--warm] [key=value...]
//
// With no mode it plays once and prints its checksum; with --digest, its digest too.
// --count writes a FrameCount per frame, a KindCount per kind with a PartCount for each of its
// components, and a report.
// --memory writes a report. --tape prints the game's part of a tape.
// --lockstep writes a byte when ready. Each uint32_t it then reads is a step, answered by a byte:
// the first loads the level, and the others name the frame to stop before. One more step, after
// the last frame, asks for each frame's time as a uint32_t of nanoseconds, and a report.
//
// A report is a NamedValue for each metric, one with no name, and the checksum as a uint64_t.
#ifndef PROTOCOL_WORKER_H
#define PROTOCOL_WORKER_H

#include <stdint.h>

enum { WORKER_READS = 3, WORKER_WRITES = 4 };
// With --warm, before each step a program brings its data back into the caches, unless it has more
// than this, which few caches would hold.
enum { WORKER_WARMS_BYTES = 32 << 20 };

// Starts the name of a value that is one of the scenario's own facts, not a metric.
#define FACT_PREFIX "facts."

typedef struct {
    char name[56]; // as the table of metrics spells it
    double value;
} NamedValue;

typedef struct {
    uint64_t digest; // of the game so far
    uint64_t allocations, frees, allocated_bytes, held_bytes, live;
    uint64_t idle; // UINT64_MAX if the strategy can't tell
} FrameCount;

typedef struct {
    uint64_t size, align, acquires, peak_live, p99_live;
    uint64_t peak_acquires, peak_releases; // in one frame
    uint64_t pooling;                      // a KindPooling
    uint64_t component_count;
} KindCount;

typedef struct {
    char name[112];
    uint64_t size, align;
} PartCount;

#endif
