// Cuts a failing script down until nothing more can go, or its time is up.
#ifndef MEASURE_CONFORMANCE_SHRINK_H
#define MEASURE_CONFORMANCE_SHRINK_H

#include "measure/conformance/attempt.h"

Attempt attempt_shrink(const Probe *probe, const Attempt *failed);

#endif
