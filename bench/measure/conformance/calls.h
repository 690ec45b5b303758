// A attempt's calls, written as C.
#ifndef MEASURE_CONFORMANCE_CALLS_H
#define MEASURE_CONFORMANCE_CALLS_H

#include "measure/conformance/attempt.h"

// One call a line; a long run of like calls is folded into one.
const char *attempt_show_calls(const Attempt *attempt);

#endif
