// Measures the gate itself, on one pool against other layouts of its own code.
#ifndef MEASURE_GATE_CALIBRATE_H
#define MEASURE_GATE_CALIBRATE_H

#include "measure/plan/request.h"
#include "model/calibration.h"

// Runs `gates` gates in each condition, or as many as fit in `seconds`.
Calibration calibrate(const Request *request, size_t gates, double seconds);

#endif
