// Counts and times groups, adding rounds until the intervals are tight or the time is up.
#ifndef MEASURE_EXECUTE_GROUP_RUN_H
#define MEASURE_EXECUTE_GROUP_RUN_H

#include "measure/execute/frame_log.h"
#include "measure/execute/worker.h"

typedef struct {
    Group *group;
    const RunSpec *spec;
    Worker *workers; // one for each case, the baseline first; then the control
    bool warmed;     // the group is another's pre-warmed twin

    FrameLog *logs; // one for each case
    double seconds; // spent on its rounds
    bool done;
} GroupRun;

size_t min_rounds(const RunSpec *spec, bool quick);
// How many of these, from the first, fit in memory together.
size_t group_runs_that_fit(const GroupRun *group_runs, size_t count);

// The groups take turns, a round each, so that a drift of the machine's speed falls on all of them
// alike. Writes each case's frames into the run's folder.
void group_runs_measure(const Run *run, GroupRun *group_runs, size_t count);

#endif
