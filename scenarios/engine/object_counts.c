#include "object_counts.h"

#include <string.h>

#include "scenario.h"

void counts_start_frame(ObjectCounts *object_counts) {
    for (size_t i = 0; i < object_counts->kind_count; ++i) {
        object_counts->by_kind[i].frame_peak = object_counts->by_kind[i].live;
    }
    object_counts->all.frame_peak = object_counts->all.live;
}

static void count_acquire(Tally *tally) {
    ++tally->acquires;
    ++tally->live;
    tally->peak = tally->live > tally->peak ? tally->live : tally->peak;
    tally->frame_peak = tally->live > tally->frame_peak ? tally->live : tally->frame_peak;
}

static void count_release(Tally *tally) {
    ++tally->releases;
    --tally->live;
}

void counts_acquired(ObjectCounts *object_counts, uint32_t kind_id) {
    count_acquire(&object_counts->by_kind[kind_id]);
    count_acquire(&object_counts->all);
}

void counts_released(ObjectCounts *object_counts, uint32_t kind_id) {
    count_release(&object_counts->by_kind[kind_id]);
    count_release(&object_counts->all);
}

void counts_fact(ObjectCounts *object_counts, const char *key, double value) {
    if (!object_counts) {
        return;
    }
    size_t index = 0;
    while (index < object_counts->fact_count && strcmp(object_counts->facts[index].key, key) != 0) {
        ++index;
    }
    if (index == GAME_MAX_FACTS) {
        scenario_fail("more than %d facts", GAME_MAX_FACTS);
    }
    object_counts->facts[index] = (Fact){.key = key, .value = value};
    object_counts->fact_count += index == object_counts->fact_count;
}
