// The contract probe: plays one script against the pool that it is compiled with, and stops at the
// first fault. measure/check/ writes the scripts and reads the notes.
#include "../../../scenarios/engine/random.h"
#include "blocks.h"

#ifdef POOLS_CONTRACT_BLOCK_ADAPTER_H
#include "block_subject.h"
#else
#include "strategy_subject.h"
#endif

enum {
    PROBE_MAX_FAILURES = 64, // in one call
    PROBE_SMALL_BLOCK = 64,
    PROBE_CHURN_STRIDE = 1024,
    PROBE_CHURN_WASTE = 20000, // blocks' worth of growth that no delay in reuse explains
    PROBE_CHURN_LIMIT = 150000,
    PROBE_LEAK_PLAYS = 3
};

static Rng probe_rng;
static uint32_t probe_next_number;
static bool probe_is_ready[PROBE_KINDS];

static bool probe_timed_call(ProbeAction action, uint32_t kind, uint32_t number, void **block) {
    probe_start_clock();
    bool done = probe_subject_call(action, kind, number, block);
    probe_request_to_fail = 0;
    probe_stop_clock();
    return done;
}

static bool probe_call(ProbeAction action, uint32_t kind, uint32_t number, bool failing,
                       void **block) {
    for (uint32_t attempt = 1;; ++attempt) {
        probe_note_call(action, kind, number);
        probe_requests = 0;
        probe_request_to_fail = failing && attempt <= PROBE_MAX_FAILURES ? attempt : 0;
        if (probe_timed_call(action, kind, number, block)) {
            return true;
        }
        probe_last_call()->refused = true;
        if (!probe_last_call()->failed_allocation) {
            if (attempt > 1 && action == PROBE_ACQUIRE) {
                probe_fault("no recovery: the pool still returns null once memory is back");
            }
            return false;
        }
        probe_audit_if_due();
    }
}

// A pool that is full may return null, but not one that has yet to give even a small block.
static void probe_require_first_block(uint32_t kind, void **block) {
    if (probe_sheet->gave_block || probe_sheet->script.kinds[kind].size > PROBE_SMALL_BLOCK) {
        return;
    }
    bool warmed = probe_subject_offers(PROBE_PREWARM, kind) &&
                  probe_call(PROBE_PREWARM, kind, 1, false, NULL);
    if (!warmed || !probe_call(PROBE_ACQUIRE, kind, probe_next_number, false, block)) {
        probe_fault("no block: the first acquire returns null, with memory to spare");
    }
}

static bool probe_acquire(uint32_t kind, bool failing) {
    ProbeLive *live = &probe_live[kind];
    void *address = NULL;
    if (live->end < PROBE_MAX_BLOCKS &&
        !probe_call(PROBE_ACQUIRE, kind, probe_next_number, failing, &address)) {
        probe_require_first_block(kind, &address);
    }
    if (!address) {
        return false;
    }
    probe_sheet->gave_block = true;
    ProbeBlock block = {address, kind, probe_next_number++};
    live->blocks[live->end++] = block;
    probe_fill(&block);
    return true;
}

static bool probe_release(uint32_t kind, ProbeOrder order, bool failing) {
    ProbeLive *live = &probe_live[kind];
    if (live->first == live->end) {
        return false;
    }
    uint32_t at = order == PROBE_OLDEST ? live->first : live->end - 1;
    if (order == PROBE_ANY) {
        at = live->first + rng_below(&probe_rng, live->end - live->first);
    }
    ProbeBlock block = live->blocks[at];
    if (probe_damage(&block)) {
        probe_audit();
    }
    if (order == PROBE_OLDEST) {
        ++live->first;
    } else {
        live->blocks[at] = live->blocks[--live->end];
    }
    return probe_call(PROBE_RELEASE, kind, block.number, failing, &block.address);
}

// The block's address; null if the pool gave none.
static void *probe_cycle(uint32_t kind) {
    void *block = NULL;
    if (probe_timed_call(PROBE_ACQUIRE, kind, 0, &block)) {
        probe_timed_call(PROBE_RELEASE, kind, 0, &block);
    }
    if (probe_subject_offers(PROBE_END_FRAME, kind)) {
        probe_timed_call(PROBE_END_FRAME, kind, 0, NULL);
    }
    return block;
}

// A pool passes once an address has come round again and its memory has stopped growing.
static void probe_churn(uint32_t kind) {
    probe_note_call(PROBE_CHURN, kind, 0);
    void *watched = probe_cycle(kind);
    int64_t waste = (int64_t)probe_sheet->script.kinds[kind].size * PROBE_CHURN_WASTE;
    int64_t at_first = probe_held_bytes();
    int64_t held = at_first;
    uint32_t growths = 0;
    bool came_round = false;
    for (uint32_t cycle = 2; watched && cycle < PROBE_CHURN_LIMIT; ++cycle) {
        probe_last_call()->times = cycle;
        void *block = probe_cycle(kind);
        if (!block) {
            probe_fault("leak: released blocks are not reused, and the pool runs dry");
        }
        came_round = came_round || block == watched;
        watched = (cycle & (cycle - 1)) == 0 ? block : watched;
        if (cycle % PROBE_CHURN_STRIDE != 0) {
            continue;
        }
        int64_t before = held;
        held = probe_held_bytes();
        growths += held > before;
        if (growths > 1 && held - at_first > waste) {
            probe_fault("leak: released blocks are not reused, and the pool has grown by %lld "
                        "bytes with no more of them live",
                        (long long)(held - at_first));
        }
        if (came_round && held <= before) {
            return;
        }
    }
}

static void probe_play_step(const ProbeStep *step) {
    if (!probe_is_ready[step->kind] || !probe_subject_offers(step->action, step->kind)) {
        return;
    }
    if (step->action == PROBE_CHURN) {
        probe_churn(step->kind);
    } else if (step->action > PROBE_RELEASE) {
        probe_call(step->action, step->kind, step->count, step->failing, NULL);
    }
    for (uint32_t i = 0; step->action <= PROBE_RELEASE && i < step->count; ++i) {
        if (step->action == PROBE_ACQUIRE
                ? !probe_acquire(step->kind, step->failing)
                : !probe_release(step->kind, step->order, step->failing)) {
            break;
        }
        probe_audit_if_due();
    }
    probe_audit();
}

// Returns how many more bytes are held afterwards.
static int64_t probe_play(const ProbeScript *script) {
    int64_t before = probe_held_bytes();
    probe_rng.state = 1;
    probe_subject_open();
    bool ready = false;
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        if (probe_subject_offers(PROBE_INIT, kind)) {
            ready = probe_call(PROBE_INIT, kind, 0, script->failing_init, NULL);
        }
        probe_is_ready[kind] = ready;
        probe_live[kind].first = probe_live[kind].end = 0;
    }
    for (uint32_t i = 0; i < script->step_count; ++i) {
        probe_play_step(&script->steps[i]);
    }
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        ProbeStep rest = {PROBE_RELEASE, kind, PROBE_MAX_BLOCKS, PROBE_OLDEST, false};
        if (probe_live[kind].first < probe_live[kind].end) {
            probe_play_step(&rest);
        }
    }
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        if (probe_is_ready[kind] && probe_subject_offers(PROBE_DESTROY, kind)) {
            probe_call(PROBE_DESTROY, kind, 0, false, NULL);
        }
    }
    probe_subject_close();
    return probe_held_bytes() - before;
}

int main(void) {
    for (size_t i = 0; i < sizeof probe_noise; ++i) {
        probe_noise[i] = (unsigned char)rng_next(&probe_rng);
    }
    int64_t lost = probe_play(&probe_sheet->script);
    // What is made once and kept, such as a cache or a stream's buffer, is no leak.
    uint32_t call_count = probe_sheet->call_count;
    for (int play = 1; lost > 0 && play < PROBE_LEAK_PLAYS; ++play) {
        lost = probe_play(&probe_sheet->script);
    }
    if (lost > 0) {
        probe_sheet->call_count = call_count;
        probe_fault("leak: %lld bytes are still held after the pool is destroyed", (long long)lost);
    }
    probe_pass();
}
