// What is compiled against each strategy: only the loops that acquire and release.
#ifndef PROGRAMS_MICRO_KERNELS_H
#define PROGRAMS_MICRO_KERNELS_H

#include "order.h"
#include "shim.h"

#ifdef __cplusplus
extern "C" {
#endif

// Makes the array of live objects, with every slot empty.
MicroKernel *kernel_create(uint32_t live, MicroOrder order);
// Sets the strategy up and fills every slot.
void kernel_fill(MicroKernel *kernel);
void kernel_run(MicroKernel *kernel, uint64_t steps);
// The same steps, but each slot is filled again before the next one is emptied.
void kernel_alternate(MicroKernel *kernel, uint64_t steps);
// Parts of a step. Two threads may call them at once for different slots, if the strategy allows.
void kernel_read(const MicroKernel *kernel, const uint32_t *slots, uint32_t count);
void kernel_release(MicroKernel *kernel, const uint32_t *slots, uint32_t count);
void kernel_end_frame(MicroKernel *kernel);
void kernel_acquire(MicroKernel *kernel, const uint32_t *slots, uint32_t count);
// Every slot is full.
void kernel_write_all(MicroKernel *kernel);
void kernel_destroy(MicroKernel *kernel);

#ifdef __cplusplus
}
#endif

#endif
