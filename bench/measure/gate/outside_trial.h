// The trials of programs that poolbench did not build: a Google Benchmark program, or any command.
#ifndef MEASURE_GATE_OUTSIDE_TRIAL_H
#define MEASURE_GATE_OUTSIDE_TRIAL_H

#include "measure/gate/trial.h"
#include "measure/plan/request.h"

// Both play each side once, to see whether it works and which clock suits it.
Trial command_trial(const Launch launches[SIDE_COUNT], const char *label, const Request *request);
// One for each benchmark that matches `filter`, which may be null. Those that are in one program
// only, or are skipped, go into the comparison's notes.
Trials benchmark_trials(const Launch programs[SIDE_COUNT], const char *filter,
                        const Request *request, Comparison *found);
// The processor times of several repetitions in one process, as Google Benchmark is usually run.
Samples benchmark_repetitions(Trial *trial, SideId side, unsigned count);

#endif
