// What the runner and the contract probe share, through a file that both map: the runner writes a
// script, and the probe notes each call before making it, so the notes outlive a crash.
#ifndef PROTOCOL_PROBE_H
#define PROTOCOL_PROBE_H

#include <stdbool.h>
#include <stdint.h>

enum { PROBE_KINDS = 4, PROBE_MAX_STEPS = 128, PROBE_MAX_CALLS = 4096, PROBE_MAX_BATCH = 300 };
// A larger request for heap memory ends the script with no verdict.
#define PROBE_MAX_REQUEST ((uint64_t)2 << 30)

typedef enum {
    PROBE_ACQUIRE,
    PROBE_RELEASE,
    PROBE_PREWARM,
    PROBE_END_FRAME,
    PROBE_TRIM,
    PROBE_CHURN, // acquires and releases one block until it is clear whether memory is reused
    PROBE_ACQUIRE_MANY, // these two are what a step with `batch` calls
    PROBE_RELEASE_MANY,
    PROBE_INIT, // these two begin and end every script, unasked
    PROBE_DESTROY
} ProbeAction;

typedef enum { PROBE_OLDEST, PROBE_NEWEST, PROBE_ANY } ProbeOrder;

typedef struct {
    ProbeAction action;
    uint32_t kind, count;
    ProbeOrder order; // which live block is released
    // Fail the call's first allocation, then make it again and fail its second, and so on.
    bool failing;
    bool batch; // through the batch calls, if the pool has them
} ProbeStep;

typedef struct {
    uint32_t size, align; // a size of 0 leaves the kind out
} ProbeKind;

// Whatever is live after the last step is released, oldest first.
typedef struct {
    ProbeKind kinds[PROBE_KINDS];
    bool failing_init;
    bool may_misalign, may_leak, may_reserve_less;
    bool may_be_full; // at any count; and it is never asked for more than it declares
    uint32_t step_count;
    ProbeStep steps[PROBE_MAX_STEPS];
} ProbeScript;

// A call, or a run of like calls on blocks that are numbered in a row.
typedef struct {
    ProbeAction action;
    uint32_t kind, times;
    uint32_t first, last;       // the blocks' numbers
    uint32_t count;             // how many to pre-warm, or are in a batch
    uint32_t failed_allocation; // which of the call's allocations was made to fail; 0 for none
    bool refused;               // it returned null or false
} ProbeCall;

// What a pool's header declares.
typedef struct {
    bool is_block_pool, has_reserve, has_trim, has_batch;
    uint64_t capacity; // UINT64_MAX if it declares none
} ProbeTraits;

// What came of a script, apart from a fault.
typedef struct {
    ProbeTraits traits;
    bool refused[PROBE_KINDS]; // it would not be set up for this kind
    bool gave_block, was_full;
    uint32_t live;           // of the kind last acquired, before that call
    bool cut_short, too_big; // it ran out of time; it asked for more than PROBE_MAX_REQUEST
    bool allocated;          // in any call
    bool allocated_unseen;   // in a library, where the probe can't make that fail
    double slowest_call_seconds;
} ProbeFindings;

typedef enum { PROBE_IN_CALL, PROBE_WRITING_NEW_BLOCK, PROBE_READING_LIVE_BLOCKS } ProbePhase;

typedef struct {
    ProbeScript script;
    double seconds; // a slow pool is let off the rest of the script after this long

    bool started, passed;
    char fault[256];
    ProbeFindings found;
    ProbePhase phase;
    uint64_t calls_begun;
    uint32_t call_count; // the last one is written over once they are full
    ProbeCall calls[PROBE_MAX_CALLS];
} ProbeSheet;

#endif
