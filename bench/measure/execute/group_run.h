// Counts and times groups, adding rounds until analysis/looks.h says that they suffice.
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
    const char *library; // in micro, the version of Google Benchmark, if it names one
} GroupRun;
typedef LIST_OF(GroupRun) GroupRuns;

// Takes the first few off the list: points of one sweep, or of one part of a study, that fit in
// memory together.
GroupRuns group_runs_take_batch(GroupRuns *waiting);
// The groups take turns, a round each, so that a drift of the machine's speed falls on all of them
// alike. Writes each case's frames into the run's folder.
void group_runs_measure(const Run *run, GroupRuns batch);

// Two more passes, after a group's rounds; cold.c and warmed.c say what they are for.
void group_run_measure_cold(const Run *run, const GroupRun *group_run);
void group_run_measure_warmed(const Run *run, const GroupRun *group_run);

#endif
