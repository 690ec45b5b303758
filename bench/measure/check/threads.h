// Tests a pool that says it is thread-safe, under ThreadSanitizer.
#ifndef MEASURE_CHECK_THREADS_H
#define MEASURE_CHECK_THREADS_H

#include "measure/build/strategies.h"

typedef struct {
    const char *fault;    // null if none was found
    const char *obstacle; // why it could not be tested; or null
} ThreadVerdict;

ThreadVerdict threads_check(const StrategyInfo *strategy);

#endif
