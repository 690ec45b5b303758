// The Google Benchmark instrument: nanoseconds per acquire and release, in steady state.
#ifndef MEASURE_EXECUTE_MICRO_H
#define MEASURE_EXECUTE_MICRO_H

#include "base/process.h"
#include "measure/build/programs.h"
#include "protocol/micro.h" // the patterns' names, and the limits of live and size

// Fills the cases of every cell in run->micro, except those that have failed already. It stops
// adding rounds after about `seconds`; `timeout` is for each process.
void micro_measure(Run *run, StrategyList strategies, double seconds, bool quick, double timeout);

// An estimate of what the least number of rounds takes for this cell's cases.
double micro_least_seconds(const MicroCell *cell, bool quick);

// For one sample of about `seconds`, from a program that has been built.
Program micro_program(const StrategyInfo *strategy, const MicroCell *cell, unsigned layout);
Launch micro_launch(const Program *program, const MicroCell *cell, double seconds);

#endif
