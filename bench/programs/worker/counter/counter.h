// The allocation counter: a library preloaded for counting passes, in front of the malloc family,
// mmap and the Boehm collector. A program finds it by these weak symbols, which are null without
// it.
#ifndef PROGRAMS_WORKER_COUNTER_COUNTER_H
#define PROGRAMS_WORKER_COUNTER_COUNTER_H

#include <stdint.h>

// Since the process started. Bytes are those asked for, not those the allocator used; under a
// collector, the bytes held include its whole heap.
typedef struct {
    uint64_t allocations, frees, allocated_bytes, held_bytes, peak_bytes;
    uint64_t collections;
} HeapCount;

__attribute__((weak)) HeapCount poolbench_heap_count(void);
// Starts peak_bytes again from what is held now.
__attribute__((weak)) void poolbench_heap_reset_peak(void);

#endif
