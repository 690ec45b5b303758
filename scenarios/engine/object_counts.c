#include "object_counts.h"

#include <string.h>

#include "scenario.h"

void census_start_frame(Census *census) {
    for (size_t i = 0; i < census->kind_count; ++i) {
        census->by_kind[i].frame_peak = census->by_kind[i].live;
    }
    census->all.frame_peak = census->all.live;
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

void census_acquired(Census *census, uint32_t kind_id) {
    count_acquire(&census->by_kind[kind_id]);
    count_acquire(&census->all);
}

void census_released(Census *census, uint32_t kind_id) {
    count_release(&census->by_kind[kind_id]);
    count_release(&census->all);
}

void census_fact(Census *census, const char *key, double value) {
    if (!census) {
        return;
    }
    size_t index = 0;
    while (index < census->fact_count && strcmp(census->facts[index].key, key) != 0) {
        ++index;
    }
    if (index == CENSUS_MOST_FACTS) {
        scenario_fail("more than %d facts", CENSUS_MOST_FACTS);
    }
    census->facts[index] = (Fact){key, value};
    census->fact_count += index == census->fact_count;
}
