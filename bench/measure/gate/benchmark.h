// How a Google Benchmark program is started, and what is read from its results.
#ifndef MEASURE_GATE_BENCHMARK_H
#define MEASURE_GATE_BENCHMARK_H

#include "formats/foreign/results.h"
#include "measure/gate/duet.h"
#include "measure/gate/isolation.h"

// One for each benchmark in the results of the program, which `whole` starts on each side, with
// nothing timed yet. Those that the old side lacks have no `play`; those that the new side lacks
// are noted. A failure of the program as a whole is left in `whole`.
Trials benchmarks_find(Gating *gating, Trial *whole);

// For one short sample, or at the length that its author gave it.
Launch benchmark_launch(const Trial *trial, SideId side, bool full_length);
// For a fixed number of iterations, under protocol/counting_clock.h. They cover a short sample.
Launch benchmark_counting_launch(const Trial *trial, SideId side, bool of_allocations);
unsigned benchmark_first_leap(const Trial *trial);

// What the side's last process found for the trial's benchmark; null if it left no such result.
const ForeignBenchmark *benchmark_result(const Trial *trial, SideId side);
// In each iteration, from a result under the counting clock; NaN if that clock was not used.
double benchmark_allocations(const ForeignBenchmark *result);

#endif
