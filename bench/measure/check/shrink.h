// Cuts a failing script down until nothing more can go, or its time is up.
#ifndef MEASURE_CHECK_SHRINK_H
#define MEASURE_CHECK_SHRINK_H

#include "measure/check/attempt.h"

Attempt attempt_shrink(const Probe *probe, const Attempt *failed);

#endif
