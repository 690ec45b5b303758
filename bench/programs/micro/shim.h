// Google Benchmark, for a C caller. The caller owns the inner loop.
#ifndef PROGRAMS_MICRO_SHIM_H
#define PROGRAMS_MICRO_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MicroKernel MicroKernel;

// What to time, as setting up has worked it out.
typedef struct {
    const char *name;
    MicroKernel *kernel;
    void (*run)(MicroKernel *kernel, uint64_t steps);
    uint64_t steps, pairs_per_step;
    double rough_pair_seconds; // if not 0, a step is too slow to run, and this is reported instead
} MicroPlan;

// Before the warm-up, because it is slow.
void micro_shim_start(void);
// Prints one row of JSON, in which an iteration is one acquire and one release. False if it did
// not.
bool micro_shim_time(MicroPlan planned);

#ifdef __cplusplus
}
#endif

#endif
