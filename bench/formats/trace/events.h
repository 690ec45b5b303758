// One pass over a heaptrack or mtrace file, as allocations and frees that have been paired up.
#ifndef FORMATS_TRACE_EVENTS_H
#define FORMATS_TRACE_EVENTS_H

#include "formats/trace/stacks.h"

typedef enum { TRACE_HEAPTRACK_RAW, TRACE_HEAPTRACK_INTERPRETED, TRACE_MTRACE } TraceFormat;

typedef struct {
    bool is_free;
    uint32_t slot;   // a small number for the block, used again once it is freed
    uint32_t origin; // a small number for its size and stack together
    uint32_t size, stack;
    uint64_t number;       // of the events before it
    uint64_t milliseconds; // the clock's last reading; 0 if there is none
    uint64_t live_bytes;   // after it
} TraceEvent;

typedef struct {
    TraceFormat format;
    uint64_t allocations, frees;
    uint64_t unknown_frees; // among the frees; they are no events
    uint64_t missed_frees;  // not among them: a live pointer was allocated again, so it was freed
    uint64_t events, peak_live, peak_bytes, milliseconds;
    size_t cut_after_line; // 0 for a whole file
} TraceTotals;

// Returns false to end the pass early.
typedef bool TraceVisitor(void *state, const TraceEvent *event);

// `stacks` is filled in, unless it is null. Every pass over a file gives the same numbers.
bool trace_scan(const char *path, TraceVisitor *visit, void *state, TraceTotals *totals,
                CallStacks *stacks, Error *error);

#endif
