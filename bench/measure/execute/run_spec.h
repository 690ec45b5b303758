// One game with one set of parameters, as a measured program is asked to play it.
#ifndef MEASURE_EXECUTE_RUN_SPEC_H
#define MEASURE_EXECUTE_RUN_SPEC_H

#include "engine/scenario.h"
#include "model/run.h"

typedef struct {
    const Scenario *scenario;
    TextList arguments; // all that follows the mode on a scenario program's command line
    uint32_t frames;
    LIST_OF(KindUse) kinds; // with only their names and notes
    GameCost cost;
    double timeout; // seconds of silence after which a program has hung
    double seconds; // the time allowed for its rounds
} RunSpec;

#endif
