// The counting pass: one untimed play, with every allocation counted and all state hashed.
#ifndef MEASURE_EXECUTE_COUNT_H
#define MEASURE_EXECUTE_COUNT_H

#include "measure/execute/run_spec.h"

// The digest after each frame.
typedef LIST_OF(uint64_t) Digests;

typedef struct {
    FrameSeries frames; // without times
    Digests digests;
    LIST_OF(KindUse) kinds;
} Counted;

// Fills in the case's exact counts and the player's checksum. The player fails if its program
// does, or at the first frame whose digest is not the one `expected` (which may be empty).
Counted count_pass(const RunSpec *spec, Worker *worker, Digests expected, Case *item);
void counted_free(Counted *counted);

#endif
