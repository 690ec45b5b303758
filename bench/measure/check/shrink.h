// Cuts a failing script down until nothing more can go, or its time is up.
#ifndef MEASURE_CHECK_SHRINK_H
#define MEASURE_CHECK_SHRINK_H

#include "measure/check/attempt.h"

// For scripts like this one. A hang is not waited out in full, or there would be time for few.
AttemptLimits limits_to_repeat(const Attempt *failed);
Attempt attempt_shrink(const Probe *probe, const Attempt *failed, double seconds);

#endif
