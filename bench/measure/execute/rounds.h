// Counts and times groups, adding rounds until the intervals are tight or the time is up.
#ifndef MEASURE_EXECUTE_ROUNDS_H
#define MEASURE_EXECUTE_ROUNDS_H

#include "measure/execute/run_spec.h"

// A group, and who plays it.
typedef struct {
    Group *group;
    const RunSpec *spec;
    Worker *workers; // one for each case, then the control
    bool warmed;     // the group is another's warmed twin
} GroupRun;

size_t min_rounds(bool quick);
// How many of these heats, from the first, fit in memory together.
size_t group_runs_that_fit(const GroupRun *group_runs, size_t count);

// The heats take turns, a round each, so that a drift of the machine's speed falls on all of them
// alike. Writes each case's frames into the run's folder.
void rounds_measure(const Run *run, const GroupRun *group_runs, size_t count);

#endif
