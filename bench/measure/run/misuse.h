// The misuse study: makes each mistake against each design, in a child process, and sees what
// comes of it, with and without the checks.
#ifndef MEASURE_RUN_MISUSE_H
#define MEASURE_RUN_MISUSE_H

#include "measure/build/strategies.h"

// Appends to run->misuse. Allocators and references are left out.
void misuse_measure(StrategyList strategies, Run *run);

#endif
