// Measures the gate itself, on code whose slowdown is known.
#ifndef MEASURE_GATE_CALIBRATE_H
#define MEASURE_GATE_CALIBRATE_H

#include "measure/plan/request.h"
#include "model/calibration.h"

// The conditions go by these names.
#define CALIBRATION_ROWS "equal", "2%", "5%", "10%", "rare", "wait", "moved"

typedef struct {
    TextList rows, machines; // the latter are "quiet" and "busy"
    size_t gates;            // in each condition,
    double seconds;          // or as many as fit in this time
} CalibrationPlan;

// It has no conditions if none of the rows is for this subject.
Subject calibrate(SubjectKind kind, const Request *request, const CalibrationPlan *plan);

#endif
