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

static void send_kinds(const ObjectCounts *object_counts, const uint32_t *peaks, uint32_t frames) {
    for (size_t i = 0; i < object_counts->kind_count; ++i) {
        const ObjectKind *kind = &object_counts->kinds[i];
        const Tally *tally = &object_counts->by_kind[i];
        KindCount count = {.size = kind->body.size,
                           .align = kind->body.align,
                           .bytes = kind->body.size,
                           .acquires = tally->acquires,
                           .peak_live = tally->peak,
                           .p99_live =
                               capacity_for_most_frames(peaks + i * frames, frames, tally->peak)};
        for (size_t part = 0; part < kind->component_count; ++part) {
            count.bytes += kind->components[part].size;
        }
        worker_send(WORKER_WRITES, &count, sizeof count);
    }
}

static void copy_facts(const ObjectCounts *object_counts, CountTotals *totals) {
    totals->fact_count = object_counts->fact_count;
    for (size_t i = 0; i < object_counts->fact_count; ++i) {
        snprintf(totals->facts[i].key, FACT_KEY_SIZE, "%s", object_counts->facts[i].key);
        totals->facts[i].value = object_counts->facts[i].value;
    }
}

void play_counted(const Scenario *scenario, GameSetup *setup) {
    static Digest digest;
    static Tally tallies[GAME_MAX_KINDS];
    static ObjectCounts object_counts = {.by_kind = tallies};
    setup->object_counts = &object_counts;
    size_t kind_count = 0;
    while (scenario->kind_name(setup, kind_count)) {
        ++kind_count;
    }
    uint64_t own_allocations = heap_now().allocations;
    uint32_t *peaks = worker_map_memory(kind_count * setup->frames * sizeof *peaks);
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
        scenario->frame(game, frame);
        play_rest(scenario, setup, game);
        HeapCount after = heap_now();
        scenario->hash(game, &digest);
        for (size_t i = 0; i < kind_count; ++i) {
            peaks[i * setup->frames + frame] = (uint32_t)tallies[i].frame_peak;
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
    send_kinds(&object_counts, peaks, setup->frames);
    if (before.collections > 0) {
        counts_fact(&object_counts, "collections",
                    (double)(before.collections - loaded.collections));
    }
    CountTotals totals = {.acquires = object_counts.all.acquires,
                          .releases = object_counts.all.releases,
                          .peak_live = object_counts.all.peak,
                          .setup_allocations = loaded.allocations - own_allocations,
                          .peak_bytes = above(before.peak_bytes, base)};
    totals.checksum = scenario->finish(game);
    totals.teardown_allocations = heap_now().allocations - before.allocations;
    copy_facts(&object_counts, &totals);
    worker_send(WORKER_WRITES, &totals, sizeof totals);
}
