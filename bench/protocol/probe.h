// What the runner and the contract probe share, through a file that both map: the runner writes a
// script, and the probe notes each call before making it, so the notes outlive a crash.
//
// The probe is compiled together with a user's header, as C or C++, so its names all have a prefix.
#ifndef PROTOCOL_PROBE_H
#define PROTOCOL_PROBE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PROBE_KINDS = 4,
    PROBE_MAX_STEPS = 128,
    PROBE_MAX_CALLS = 4096,
    PROBE_MAX_BLOCKS = 80000 // of one kind, over a whole script
};

typedef enum {
    PROBE_ACQUIRE,
    PROBE_RELEASE,
    PROBE_PREWARM,
    PROBE_END_FRAME,
    PROBE_TRIM,
    PROBE_CHURN, // acquires and releases one block until it is clear whether memory is reused
    PROBE_INIT,  // these two begin and end every script, unasked
    PROBE_DESTROY
} ProbeAction;

typedef enum { PROBE_OLDEST, PROBE_NEWEST, PROBE_ANY } ProbeOrder;

typedef struct {
    ProbeAction action;
    uint32_t kind, count;
    ProbeOrder order; // which live block is released
    // Fail the call's first allocation, then make it again and fail its second, and so on.
    bool failing;
} ProbeStep;

typedef struct {
    uint32_t size, align; // a size of 0 leaves the kind out
} ProbeKind;

// Whatever is live after the last step is released, oldest first.
typedef struct {
    ProbeKind kinds[PROBE_KINDS];
    bool failing_init;
    uint32_t step_count;
    ProbeStep steps[PROBE_MAX_STEPS];
} ProbeScript;

// A call, or a run of like calls on blocks that are numbered in a row.
typedef struct {
    ProbeAction action;
    uint32_t kind, times;
    uint32_t first, last;       // the blocks' numbers; or how many to pre-warm
    uint32_t failed_allocation; // which of the call's allocations was made to fail; 0 for none
    bool refused;               // it returned null or false
} ProbeCall;

typedef enum { PROBE_IN_CALL, PROBE_WRITING_NEW_BLOCK, PROBE_READING_LIVE_BLOCKS } ProbePhase;

typedef struct {
    ProbeScript script;
    double seconds; // a slow pool is let off the rest of the script after this long

    bool started, passed, is_block_pool, gave_block;
    char fault[256];
    ProbePhase phase;
    uint64_t calls_begun, slowest_call_ns;
    uint32_t call_count; // the last one is written over once they are full
    ProbeCall calls[PROBE_MAX_CALLS];
} ProbeSheet;

#endif
