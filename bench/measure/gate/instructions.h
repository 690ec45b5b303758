// Instruction counts under callgrind: they need no hardware counters and do not feel noise.
#ifndef MEASURE_GATE_INSTRUCTIONS_H
#define MEASURE_GATE_INSTRUCTIONS_H

#include "measure/gate/trial.h"

// Of the whole process, load and exit included.
Change instructions_judge(const Trial *trial, double tolerance);

#endif
