// Tests a pool against its contract, under sanitizers, with the program in bench/programs/probe/.
#ifndef MEASURE_CHECK_CONFORMANCE_H
#define MEASURE_CHECK_CONFORMANCE_H

#include "measure/build/strategies.h"

typedef struct {
    const char *fault; // null if it passed; one line
    const char *calls; // the shortest sequence found that shows it, one call a line
} Conformance;

// A pool that does not compile ends the program, as in programs_require.
Conformance conformance_check(const StrategyInfo *strategy);

#endif
