// The Google Benchmark instrument: nanoseconds per acquire and release, in steady state.
#ifndef MEASURE_EXECUTE_MICRO_H
#define MEASURE_EXECUTE_MICRO_H

#include "measure/execute/group_run.h"
#include "measure/execute/round.h"
#include "protocol/micro.h" // the patterns' names, and the limits of live and size

// It has no scenario and no frames. Bad parameters end the program with status 2.
RunSpec micro_run_spec(Params params, double timeout);

// In place of a game's counting pass: the memory of each case.
void micro_count(const GroupRun *group_run);
// In place of round_play: one sample of each worker, a process at a time.
void micro_round_play(GroupRun *group_run, bool quick, RoundResult *results);

// For one sample of about `seconds`, from a worker that has been built.
Launch micro_launch(const Worker *worker, double seconds);

typedef struct {
    double wall_ns, cpu_ns; // of an acquire and a release
    bool cut_short;         // then only the wall time means anything
    const char *library;    // its version; only newer ones name themselves
} MicroSample;
// From how such a program ended. If that was not well, sets the worker's failure.
MicroSample micro_sample_of(Worker *worker, const Outcome *outcome);

#endif
