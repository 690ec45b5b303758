// The contract probe: plays one script against the pool that it is linked with, and stops at the
// first fault. measure/check/ writes the scripts and reads the notes.
#include <math.h>

#include "programs/probe/blocks.h"
#include "programs/probe/heap.h"
#include "programs/probe/notes.h"
#include "programs/probe/subject.h"
#include "protocol/clock.h"

enum {
    MAX_FAILURES = 64, // in one call
    CHURN_STRIDE = 1024,
    CHURN_WASTE = 20000, // blocks' worth of growth that no delay in reuse explains
    CHURN_LIMIT = 150000,
    LEAK_PLAYS = 3
};

static const ProbeScript *script;
static ProbeFindings *found;
static ProbeTraits traits;
static uint32_t next_number;
static bool is_ready[PROBE_KINDS];
static uint32_t reserved[PROBE_KINDS]; // up to this many live, an acquire must not allocate
static bool call_allocated;
static double deadline;

static bool offers(ProbeAction action) {
    return (action != PROBE_PREWARM || traits.has_reserve) &&
           (action != PROBE_TRIM || traits.has_trim) &&
           (action != PROBE_END_FRAME || !traits.is_block_pool);
}

// The count of calls tells the runner that the pool has not hung.
static bool timed_call(ProbeCall call, uint32_t request_to_fail, void **blocks) {
    probe_sheet->phase = PROBE_IN_CALL;
    __atomic_add_fetch(&probe_sheet->calls_begun, 1, __ATOMIC_RELAXED);
    double began = clock_seconds();
    if (began > deadline) {
        found->cut_short = true;
        probe_pass();
    }
    if (call.action == PROBE_INIT) {
        probe_subject_renew(call.kind);
    }
    probe_heap_watch(request_to_fail);
    bool done = probe_subject_call(call.action, call.kind, call.count, blocks);
    call_allocated = probe_heap_unwatch();
    found->slowest_call_seconds = fmax(found->slowest_call_seconds, clock_seconds() - began);
    return done;
}

// False if the pool refuses although no allocation fails.
static bool make_call(ProbeCall call, bool failing, void **blocks) {
    for (uint32_t attempt = 1;; ++attempt) {
        probe_note_call(call);
        if (timed_call(call, failing && attempt <= MAX_FAILURES ? attempt : 0, blocks)) {
            return true;
        }
        probe_last_call()->refused = true;
        if (!probe_last_call()->failed_allocation) {
            if (attempt > 1 && call.action == PROBE_ACQUIRE) {
                probe_fault("no recovery: the pool still returns null once memory is back");
            }
            return false;
        }
        probe_audit_if_due();
    }
}

// How many more blocks the pool has promised.
static uint64_t room_for(uint32_t kind) {
    uint32_t live = probe_live_count(kind);
    return traits.capacity > live ? traits.capacity - live : 0;
}

static void prewarm(const ProbeStep *step) {
    bool fits = step->count <= room_for(step->kind);
    if (!fits && script->may_be_full) {
        return;
    }
    ProbeCall call = {.action = PROBE_PREWARM, .kind = step->kind, .count = step->count};
    bool done = make_call(call, step->failing, NULL);
    if (script->may_reserve_less) {
        return;
    }
    if (!done && fits && !script->may_be_full) {
        probe_fault("reserve: it returns false although there is memory to spare");
    }
    // A strategy may keep no objects, or only their memory; those of odd kinds own a buffer.
    if (done && (traits.is_block_pool || (call_allocated && step->kind % 2 == 0))) {
        reserved[step->kind] = step->count;
    }
}

static void take(uint32_t kind, void **blocks, uint32_t count) {
    uint32_t live = probe_live_count(kind) + count;
    if (call_allocated && live <= reserved[kind]) {
        probe_fault("reserve: the pool allocates with %u live, although it has reserved %u",
                    live - count, reserved[kind]);
    }
    found->gave_block = true;
    for (uint32_t i = 0; i < count; ++i) {
        probe_blocks_add(kind, (ProbeBlock){.address = blocks[i], .number = next_number++});
    }
    probe_audit_if_due();
}

static bool acquire_one(const ProbeStep *step) {
    uint32_t kind = step->kind;
    bool fits = room_for(kind) > 0;
    void *block = NULL;
    found->live = probe_live_count(kind);
    ProbeCall call = {.action = PROBE_ACQUIRE, .kind = kind, .first = next_number};
    if ((fits || !script->may_be_full) && make_call(call, step->failing, &block)) {
        take(kind, &block, 1);
        return true;
    }
    found->was_full = true;
    if (fits && !script->may_be_full) {
        probe_fault("capacity: the pool returns null with %u blocks live, although there is "
                    "memory to spare",
                    found->live);
    }
    return false;
}

static void acquire(const ProbeStep *step) {
    uint32_t done = 0;
    while (done < step->count && acquire_one(step)) {
        ++done;
    }
    // Some pools hold only what was reserved.
    if (done < step->count && probe_live_count(step->kind) == 0 && traits.has_reserve) {
        prewarm(step);
        found->was_full = false;
        while (done < step->count && acquire_one(step)) {
            ++done;
        }
    }
}

static void acquire_batch(const ProbeStep *step) {
    void *blocks[PROBE_MAX_BATCH] = {0};
    ProbeCall call = {.action = PROBE_ACQUIRE_MANY,
                      .kind = step->kind,
                      .first = next_number,
                      .count = step->count};
    if (step->count > room_for(step->kind) && script->may_be_full) {
        return;
    }
    if (make_call(call, step->failing, blocks)) {
        take(step->kind, blocks, step->count);
        return;
    }
    uint32_t wanted = probe_live_count(step->kind) + step->count;
    acquire(step);
    if (probe_live_count(step->kind) == wanted && !script->may_be_full) {
        probe_fault("batch: it returns false although the pool has room");
    }
}

static void release(const ProbeStep *step, bool batch) {
    void *blocks[PROBE_MAX_BATCH];
    ProbeCall many = {.action = PROBE_RELEASE_MANY, .kind = step->kind};
    for (uint32_t i = 0; i < step->count && probe_live_count(step->kind) > 0; ++i) {
        ProbeBlock block = probe_blocks_remove(step->kind, step->order);
        if (batch) {
            blocks[many.count++] = block.address;
            continue;
        }
        ProbeCall one = {.action = PROBE_RELEASE, .kind = step->kind, .first = block.number};
        make_call(one, step->failing, &block.address);
        probe_audit_if_due();
    }
    if (many.count > 0) {
        make_call(many, step->failing, blocks);
    }
}

// The block's address; null if the pool gave none.
static void *cycle(uint32_t kind) {
    void *block = NULL;
    if (timed_call((ProbeCall){.action = PROBE_ACQUIRE, .kind = kind}, 0, &block)) {
        timed_call((ProbeCall){.action = PROBE_RELEASE, .kind = kind}, 0, &block);
    }
    if (offers(PROBE_END_FRAME)) {
        timed_call((ProbeCall){.action = PROBE_END_FRAME, .kind = kind}, 0, NULL);
    }
    return block;
}

// A pool passes once an address has come round again and its memory has stopped growing.
static void churn(uint32_t kind) {
    probe_note_call((ProbeCall){.action = PROBE_CHURN, .kind = kind});
    void *watched = cycle(kind);
    int64_t waste = (int64_t)script->kinds[kind].size * CHURN_WASTE;
    int64_t at_first = probe_held_bytes();
    int64_t held = at_first;
    uint32_t growths = 0;
    bool came_round = false;
    for (uint32_t cycles = 2; watched && cycles < CHURN_LIMIT; ++cycles) {
        probe_last_call()->times = cycles;
        void *block = cycle(kind);
        if (!block) {
            probe_fault("leak: released blocks are not reused, and the pool runs dry");
        }
        came_round = came_round || block == watched;
        watched = (cycles & (cycles - 1)) == 0 ? block : watched;
        if (cycles % CHURN_STRIDE != 0) {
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

static void play_step(const ProbeStep *step) {
    if (!is_ready[step->kind] || !offers(step->action)) {
        return;
    }
    bool batch = step->batch && traits.has_batch && step->count <= PROBE_MAX_BATCH;
    // A pool may give memory back in any call but an acquire, and a strategy's kinds may share it.
    for (uint32_t kind = 0; kind < PROBE_KINDS && step->action != PROBE_ACQUIRE; ++kind) {
        reserved[kind] = 0;
    }
    if (step->action == PROBE_ACQUIRE && batch) {
        acquire_batch(step);
    } else if (step->action == PROBE_ACQUIRE) {
        acquire(step);
    } else if (step->action == PROBE_RELEASE) {
        release(step, batch);
    } else if (step->action == PROBE_PREWARM) {
        prewarm(step);
    } else if (step->action != PROBE_CHURN) {
        make_call((ProbeCall){.action = step->action, .kind = step->kind}, step->failing, NULL);
    } else if (!script->may_leak) {
        churn(step->kind);
    }
    reserved[step->kind] = step->action == PROBE_PREWARM ? reserved[step->kind] : 0;
    probe_audit();
}

// Returns how many more bytes are held afterwards.
static int64_t play(void) {
    int64_t before = probe_held_bytes();
    probe_blocks_open();
    found->traits = traits = probe_subject_open(script->kinds);
    // A strategy is set up once, for all its kinds.
    bool owns_instance[PROBE_KINDS] = {0};
    bool ready = false;
    for (uint32_t kind = 0, instances = 0; kind < PROBE_KINDS; ++kind) {
        bool used = script->kinds[kind].size > 0;
        if (used && (traits.is_block_pool || instances++ == 0)) {
            ProbeCall call = {.action = PROBE_INIT, .kind = kind};
            owns_instance[kind] = ready = make_call(call, script->failing_init, NULL);
        }
        is_ready[kind] = used && ready;
        found->refused[kind] = used && !ready;
    }
    for (uint32_t i = 0; i < script->step_count; ++i) {
        play_step(&script->steps[i]);
    }
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        if (probe_live_count(kind) > 0) {
            play_step(&(ProbeStep){.action = PROBE_RELEASE, .kind = kind, .count = UINT32_MAX});
        }
    }
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        if (owns_instance[kind]) {
            make_call((ProbeCall){.action = PROBE_DESTROY, .kind = kind}, false, NULL);
        }
    }
    probe_subject_close();
    return script->may_leak ? 0 : probe_held_bytes() - before;
}

int main(void) {
    script = &probe_sheet->script;
    found = &probe_sheet->found;
    deadline = clock_seconds() + probe_sheet->seconds;
    int64_t lost = play();
    // What is made once and kept, such as a cache or a stream's buffer, is no leak.
    uint32_t call_count = probe_sheet->call_count;
    for (int plays = 1; lost > 0 && plays < LEAK_PLAYS; ++plays) {
        lost = play();
    }
    if (lost > 0) {
        probe_sheet->call_count = call_count;
        probe_fault("leak: %lld bytes are still held after the pool is destroyed", (long long)lost);
    }
    probe_pass();
}
