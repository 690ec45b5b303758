// The counter's books: the totals, and the size of each live block. Safe on any thread.
#ifndef PROGRAMS_WORKER_COUNTER_LEDGER_H
#define PROGRAMS_WORKER_COUNTER_LEDGER_H

#include <stddef.h>

#include "programs/worker/counter/counter.h"

#pragma GCC visibility push(hidden)

// Both ignore null.
void ledger_allocated(const void *block, size_t size);
// Returns the block's size.
size_t ledger_freed(const void *block);
// For a realloc that failed: the block was not freed after all.
void ledger_restore(const void *block, size_t size);

void ledger_mapped(const void *start, size_t size);
// Any part of earlier mappings.
void ledger_unmapped(const void *start, size_t size);

// An allocation from the collector, whose heap is now `heap_bytes`.
void ledger_collected_allocation(size_t size, size_t heap_bytes, size_t collections);

#pragma GCC visibility pop

#endif
