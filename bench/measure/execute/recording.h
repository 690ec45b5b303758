// Turns a game into the tape that players get.
#ifndef MEASURE_EXECUTE_RECORDING_H
#define MEASURE_EXECUTE_RECORDING_H

#include "measure/execute/run_spec.h"

// Plays the game in C, and fills in the spec's recording, the use of its kinds, and what a pass
// costs in its runtime. A game too large for that ends the program with status 2.
void run_spec_record(RunSpec *spec);
// The same game with each kind pre-warmed to its peak, recorded again if it was recorded.
RunSpec run_spec_prewarmed(const RunSpec *spec, Kinds kinds);

#endif
