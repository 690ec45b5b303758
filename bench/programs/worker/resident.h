// The memory that this process really has, as the kernel tells it. Nothing here calls malloc.
#ifndef PROGRAMS_WORKER_RESIDENT_H
#define PROGRAMS_WORKER_RESIDENT_H

#include <stdint.h>

// Pages that were written to and belong to no file: heaps, stacks and static data. NaN if the
// system does not say.
double resident_anonymous_bytes(void);
// The most there has been, code included. NaN if the system does not say.
double resident_peak_bytes(void);
// Resident memory grows only when this count does.
uint64_t minor_fault_count(void);
// Has glibc, mimalloc, tcmalloc or jemalloc, whichever is malloc, give its free pages back.
void resident_trim_allocator(void);

// Brings the process's data back into the caches, after other processes have had the core.
void resident_warm(void);

#endif
