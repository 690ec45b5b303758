// How often the gate, and the usual method, raise an alarm on code whose slowdown is known.
#ifndef MODEL_CALIBRATION_H
#define MODEL_CALIBRATION_H

#include "model/run.h"

typedef struct {
    bool busy;        // beside a busy process
    double slowdown;  // the work added to one scenario, as a share of its time; 0 for equal code
    double tolerance; // of the gate
    size_t gates, failed, untold; // how many were run, exited 1, and exited 3
    size_t usual_alarms;
    Samples measured; // each gate's ratio for the slowed scenario
    Samples seconds;  // each gate's, builds aside
} Condition;

typedef struct {
    Run run; // only for the date, the machine and the build
    const char *strategy;
    TextList scenarios;
    size_t gates_wanted;
    LIST_OF(Condition) conditions;
} Calibration;

#endif
