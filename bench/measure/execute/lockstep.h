// One round: a fresh process for each player, all on one core, taking turns at short slices of
// frames in a shuffled order, so that all of them see the same machine.
#ifndef MEASURE_EXECUTE_LOCKSTEP_H
#define MEASURE_EXECUTE_LOCKSTEP_H

#include "measure/execute/run_spec.h"

typedef struct {
    double total_ns; // all frames, less the time that other processes had the core
    double wall_ns;  // all frames
    double load_ns, worst_ns, background_ns, resident_bytes, minor_faults;
    uint32_t *frame_ns; // the caller's room for each frame's time; or null
} RoundResult;

// Fills in a result for each player that has not failed. `earlier_ns` holds the totals of one
// player's rounds so far, to size the slices by. A threaded match needs all cores, so whole
// processes take turns.
void lockstep_round(const RunSpec *spec, Worker *workers, size_t count, Samples earlier_ns,
                    RoundResult *results);

#endif
