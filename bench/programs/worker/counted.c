#include <stdio.h>
#include <stdlib.h>

#include "programs/worker/counter/counter.h"
#include "programs/worker/io.h"
#include "programs/worker/play.h"
#include "protocol/worker.h"

// Zero without the counter, as in a build with a sanitizer's own malloc.
static HeapCount heap_now(void) {
    return poolbench_heap_count ? poolbench_heap_count() : (HeapCount){0};
}

static uint64_t above(uint64_t bytes, uint64_t base) {
    return bytes > base ? bytes - base : 0;
}

// The least capacity that is enough in 99% of frames. A search, because qsort may allocate.
static uint64_t capacity_for_most_frames(const uint32_t *peaks, uint32_t frames, uint64_t peak) {
    uint64_t low = 0;
    while (low < peak) {
        uint64_t middle = (low + peak) / 2;
        uint64_t short_frames = 0;
        for (uint32_t frame = 0; frame < frames; ++frame) {
            short_frames += peaks[frame] > middle;
        }
        if (short_frames * 100 > frames) {
            low = middle + 1;
        } else {
            peak = middle;
        }
    }
    return low;
}

// One kind's use over the frames.
typedef struct {
    uint32_t *peaks; // the most alive in each frame
    Tally before;    // at the start of this frame
    uint64_t peak_acquires, peak_releases;
} KindHistory;

static void note_frame(KindHistory *history, const Tally *tally, uint32_t frame) {
    history->peaks[frame] = (uint32_t)tally->frame_peak;
    history->peak_acquires +=
        above(tally->acquires - history->before.acquires, history->peak_acquires);
    history->peak_releases +=
        above(tally->releases - history->before.releases, history->peak_releases);
}

static void send_kind(const ObjectKind *kind, const Tally *tally, const KindHistory *history,
                      uint32_t frames) {
    KindCount count = {.size = kind->body.size,
                       .align = kind->body.align,
                       .acquires = tally->acquires,
                       .peak_live = tally->peak,
                       .p99_live = capacity_for_most_frames(history->peaks, frames, tally->peak),
                       .peak_acquires = history->peak_acquires,
                       .peak_releases = history->peak_releases,
                       .pooling = kind->pooling,
                       .component_count = kind->component_count};
    worker_send(WORKER_WRITES, &count, sizeof count);
    for (size_t i = 0; i < kind->component_count; ++i) {
        PartCount part = {.size = kind->components[i].size, .align = kind->components[i].align};
        snprintf(part.name, sizeof part.name, "%s", kind->components[i].name);
        worker_send(WORKER_WRITES, &part, sizeof part);
    }
}

static void report_heap(HeapCount loaded, HeapCount played, uint64_t base_bytes) {
    report_metric("play_allocations", (double)(played.allocations - loaded.allocations));
    report_metric("play_frees", (double)(played.frees - loaded.frees));
    report_metric("play_bytes", (double)(played.allocated_bytes - loaded.allocated_bytes));
    report_metric("peak_bytes", (double)above(played.peak_bytes, base_bytes));
    report_metric("final_bytes", (double)above(played.held_bytes, base_bytes));
    if (played.collections > 0) {
        report_metric(FACT_PREFIX "collections", (double)(played.collections - loaded.collections));
    }
}

static void report_facts(const ObjectCounts *object_counts) {
    for (size_t i = 0; i < object_counts->fact_count; ++i) {
        NamedValue fact;
        snprintf(fact.name, sizeof fact.name, FACT_PREFIX "%s", object_counts->facts[i].key);
        report_metric(fact.name, object_counts->facts[i].value);
    }
}

void play_counted(const Scenario *scenario, GameSetup *setup) {
    static Digest digest;
    static Tally tallies[GAME_MAX_KINDS];
    static KindHistory histories[GAME_MAX_KINDS];
    static ObjectCounts object_counts = {.by_kind = tallies};
    setup->object_counts = &object_counts;
    uint64_t own_allocations = heap_now().allocations;
    size_t kind_count = 0;
    for (; scenario->kind_name(setup, kind_count); ++kind_count) {
        histories[kind_count].peaks = worker_map_memory(setup->frames * sizeof(uint32_t));
    }
    own_allocations = heap_now().allocations - own_allocations;

    Game *game = scenario->create(setup);
    uint64_t base = heap_now().held_bytes;
    if (poolbench_heap_reset_peak) {
        poolbench_heap_reset_peak();
    }
    scenario->load(game);
    const HeapCount loaded = heap_now();
    HeapCount before = loaded;
    for (uint32_t frame = 0; frame < setup->frames; ++frame) {
        counts_start_frame(&object_counts);
        for (size_t i = 0; i < kind_count; ++i) {
            histories[i].before = tallies[i];
        }
        scenario->frame(game, frame);
        play_rest(scenario, setup, game);
        HeapCount after = heap_now();
        scenario->hash(game, &digest);
        for (size_t i = 0; i < kind_count; ++i) {
            note_frame(&histories[i], &tallies[i], frame);
        }
        FrameCount count = {.digest = digest_flush(&digest),
                            .allocations = after.allocations - before.allocations,
                            .frees = after.frees - before.frees,
                            .allocated_bytes = after.allocated_bytes - before.allocated_bytes,
                            .held_bytes = above(after.held_bytes, base),
                            .live = object_counts.all.live,
                            .idle = object_counts.idle};
        worker_send(WORKER_WRITES, &count, sizeof count);
        before = after;
    }
    for (size_t i = 0; i < kind_count; ++i) {
        send_kind(&object_counts.kinds[i], &tallies[i], &histories[i], setup->frames);
    }
    report_heap(loaded, before, base);
    report_metric("acquires", (double)object_counts.all.acquires);
    report_metric("releases", (double)object_counts.all.releases);
    report_metric("peak_live", (double)object_counts.all.peak);
    report_metric("setup_allocations", (double)(loaded.allocations - own_allocations));
    uint64_t checksum = scenario->finish(game);
    report_metric("teardown_allocations", (double)(heap_now().allocations - before.allocations));
    report_facts(&object_counts);
    report_end(checksum);
}
