// The Google Benchmark instrument: nanoseconds per acquire and release, in steady state.
#ifndef MEASURE_EXECUTE_MICRO_H
#define MEASURE_EXECUTE_MICRO_H

#include "base/process.h"
#include "formats/json.h"
#include "measure/build/programs.h"
#include "protocol/micro.h" // the patterns' names, and the limits of live and size

// For each cell of the run in turn: its cases' programs, then its control's.
Programs micro_build(const Run *run, StrategyList strategies);
// Fills the cases of every cell, except those that have failed already. It stops adding rounds
// after about `seconds`; `timeout` is for each process. A program that fails leaves the run
// not `complete`.
void micro_measure(Run *run, Programs programs, double seconds, double timeout);

// An estimate of what the least number of rounds takes for this cell's cases.
double micro_least_seconds(const MicroCell *cell, bool quick);

// For one sample of about `seconds`, from a program that has been built.
Program micro_program(const StrategyInfo *strategy, const MicroCell *cell, unsigned layout);
Launch micro_launch(const Program *program, const MicroCell *cell, double seconds);

typedef struct {
    double wall_ns, cpu_ns; // of an acquire and a release
    bool cut_short;         // then only the wall time means anything
    const char *failure;    // or null
} MicroSample;
// From what such a program printed.
MicroSample micro_sample_of(json_object *document);

#endif
