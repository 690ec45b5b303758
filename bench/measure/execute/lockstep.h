// TEMPORARY: the old name of round_play.
#ifndef MEASURE_EXECUTE_LOCKSTEP_H
#define MEASURE_EXECUTE_LOCKSTEP_H

#include "measure/execute/round.h"

static inline void lockstep_round(const RunSpec *spec, Worker *workers, size_t count,
                                  Samples earlier_ns, RoundResult *results) {
    for (size_t i = 0; i < count; ++i) {
        workers[i].spec = spec;
    }
    round_play(workers, count, earlier_ns, results);
}

#endif
