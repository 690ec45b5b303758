// The pool's requests for memory, which the linker's --wrap sends here to be failed on demand.
// AddressSanitizer counts the heap; mappings are counted here.
#ifndef PROGRAMS_PROBE_HEAP_H
#define PROGRAMS_PROBE_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Around each call of the pool. `request_to_fail` counts from 1, and is 0 for none.
void probe_heap_watch(uint32_t request_to_fail);
// Returns whether the call allocated.
bool probe_heap_unwatch(void);

int64_t probe_held_bytes(void);
bool probe_is_poisoned(void *start, size_t size);
// Zeroed memory for the probe itself, which is not counted and costs nothing until it is used.
void *probe_own_memory(size_t size);

#endif
