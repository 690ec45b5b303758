// The patterns in which a second thread shares the pool. It lives from the first step to the end,
// so that what a pool keeps for each thread stays warm.
#ifndef PROGRAMS_MICRO_THREADS_H
#define PROGRAMS_MICRO_THREADS_H

#include "programs/micro/kernels.h"

// This thread acquires. The other reads and releases, oldest first.
MicroOrder handoff_order(uint32_t live);
void handoff_run(MicroKernel *kernel, uint64_t steps);

// Each thread replaces objects at random in its half of the slots, and plays half of the steps.
MicroOrder contended_order(uint32_t live);
void contended_run(MicroKernel *kernel, uint64_t steps);

// Ends the second thread, if there is one.
void threads_stop(void);

#endif
