// What a program does, as callgrind counts it: that needs no hardware counters and feels no noise.
#ifndef MEASURE_GATE_CALLGRIND_H
#define MEASURE_GATE_CALLGRIND_H

#include "analysis/cross_check.h"
#include "base/process.h"

// Of each side, over its whole process; or, if `first_leap` is not 0, over the timed loops from
// that reading of protocol/counting_clock.h. The error says why there are no counts.
bool callgrind_count(const Launch launches[SIDE_COUNT], unsigned first_leap, Work work[SIDE_COUNT],
                     Error *error);

#endif
