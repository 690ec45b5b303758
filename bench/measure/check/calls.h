// An attempt's calls, written as C.
#ifndef MEASURE_CHECK_CALLS_H
#define MEASURE_CHECK_CALLS_H

#include "measure/check/attempt.h"

// One call a line; a long run of like calls is folded into one.
const char *attempt_show_calls(const Attempt *attempt);

#endif
