// Google Benchmark, for a C caller. The caller owns the inner loop.
#ifndef PROGRAMS_MICRO_SHIM_H
#define PROGRAMS_MICRO_SHIM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MicroKernel MicroKernel;

// What setting up has learned.
typedef struct {
    uint64_t steps, pairs_per_step;
    double rough_pair_seconds; // if not 0, a step is too slow to run, and this is reported instead
} MicroPlan;

typedef struct {
    const char *name;
    MicroKernel *kernel;
    MicroPlan (*set_up)(MicroKernel *kernel);
    void (*run)(MicroKernel *kernel, uint64_t steps);
    void (*tear_down)(MicroKernel *kernel);
} MicroBenchmark;

// Prints one row of JSON, in which an iteration is one acquire and one release. Returns the
// program's exit status.
int micro_shim_run(const MicroBenchmark *micro);

#ifdef __cplusplus
}
#endif

#endif
