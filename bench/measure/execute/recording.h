// Turns a game into the tape that players get.
#ifndef MEASURE_EXECUTE_RECORDING_H
#define MEASURE_EXECUTE_RECORDING_H

#include "measure/execute/run_spec.h"

#endif
