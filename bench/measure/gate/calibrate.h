// Measures the gate itself, on code whose slowdown is known.
#ifndef MEASURE_GATE_CALIBRATE_H
#define MEASURE_GATE_CALIBRATE_H

#include "measure/plan/request.h"
#include "model/calibration.h"

// Runs `gates` gates in each condition, or as many as fit in `seconds`.
Subject calibrate(SubjectKind kind, const Request *request, size_t gates, double seconds);

#endif
