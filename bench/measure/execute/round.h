// One round: a fresh process for each worker. In lockstep they share one core and take turns at
// short slices of frames, in a shuffled order, so that all of them see the same machine. In a
// threaded game, and where a player can't hand over, whole processes take turns.
#ifndef MEASURE_EXECUTE_ROUND_H
#define MEASURE_EXECUTE_ROUND_H

#include "measure/execute/worker.h"

typedef struct {
    double total_ns;    // all frames, less the time that other processes had the core
    double wall_ns;     // all frames
    Reported reported;  // without facts
    uint32_t *frame_ns; // the caller's room for each frame's time; or null
} RoundResult;

// Fills in a result for each worker that has not failed; all play the same spec. `earlier_ns` holds
// the totals of one worker's rounds so far, to size the slices by.
void round_play(Worker *workers, size_t count, Samples earlier_ns, RoundResult *results);

#endif
