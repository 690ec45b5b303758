// The trials of programs that poolbench did not build: a Google Benchmark program, or any command.
#ifndef MEASURE_GATE_OUTSIDE_TRIAL_H
#define MEASURE_GATE_OUTSIDE_TRIAL_H

#include "measure/gate/trial.h"
#include "measure/plan/request.h"

// Of a command; benchmarks_find makes those of its benchmarks from it.
Trial outside_trial(const Launch launches[SIDE_COUNT], const char *label, const Request *request);
// Times them, with the caution and the share of the time that they have as part of `whole`. `limit`
// is the user's, or 0.
void outside_trials_time(Trials part, Trials whole, double limit, bool shows_progress);

#endif
