// The memory pass: how many pages the process has, which is the one measure that means the same
// for every allocator, pool and collector. It runs without the counter, whose tables would show.
#include <math.h>

#include "programs/worker/io.h"
#include "programs/worker/play.h"
#include "programs/worker/resident.h"

void play_for_memory(const Scenario *scenario, GameSetup *setup) {
    static ObjectCounts object_counts;
    static WorldTrimmer trimmer;
    object_counts.by_kind = worker_map_memory(GAME_MAX_KINDS * sizeof(Tally));
    setup->object_counts = &object_counts;
    setup->trimmer = &trimmer;
    Game *game = scenario->create(setup);
    // Free pages that are resident already would otherwise serve the game unseen.
    resident_trim_allocator();
    double base = resident_anonymous_bytes();
    scenario->load(game);
    double peak = resident_anonymous_bytes();
    uint64_t faults = minor_fault_count();
    for (uint32_t frame = 0; frame < setup->frames; ++frame) {
        scenario->frame(game, frame);
        play_rest(scenario, setup, game);
        if (minor_fault_count() != faults) {
            peak = fmax(peak, resident_anonymous_bytes());
            faults = minor_fault_count();
        }
    }
    if (trimmer.trim) {
        trimmer.trim(trimmer.world);
    }
    resident_trim_allocator();
    double trimmed = resident_anonymous_bytes();
    if (!isnan(base)) {
        report_metric("held_bytes", fmax(peak, trimmed) - base);
        report_metric("trimmed_bytes", fmax(0, trimmed - base));
    }
    report_end(scenario->finish(game));
}
