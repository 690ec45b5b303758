// The untimed passes: one with every allocation counted and all state hashed, and one for memory.
#ifndef MEASURE_EXECUTE_COUNT_H
#define MEASURE_EXECUTE_COUNT_H

#include "measure/execute/worker.h"

// What a runtime may allocate for itself during a game, as Node does for its compiler.
enum { RUNTIME_OWN_BYTES = 1024 };

// The digest after each frame.
typedef LIST_OF(uint64_t) Digests;

typedef struct {
    FrameSeries frames; // without times
    Digests digests;
    KindUses kinds;
} Counted;

// Fills in the case's exact counts and the worker's checksum. The worker fails if its program
// does, or at the first frame whose digest is not the one `expected` (which may be empty; a player
// is held to the digests of its tape).
Counted count_worker(Worker *worker, Digests expected, Case *item);
void counted_free(Counted *counted);
// Fills in held_bytes and trimmed_bytes, in C.
void count_memory(Worker *worker, Case *item);

#endif
