// Seeded runs as a summary holds them, for the tests of stored runs.
#ifndef TESTS_SYNTHETIC_H
#define TESTS_SYNTHETIC_H

#include <math.h>

#include "engine/random.h"
#include "model/run.h"

static inline double uniform(Rng *rng) {
    return ((double)(rng_next(rng) >> 11) + 0.5) * 0x1p-53;
}

static inline double gaussian(Rng *rng) {
    double radius = sqrt(-2 * log(uniform(rng)));
    return radius * cos(2 * M_PI * uniform(rng));
}

static inline void case_scale(Case *item, double factor) {
    Interval ratio = item->metrics[METRIC_RATIO];
    item->metrics[METRIC_RATIO] =
        (Interval){ratio.value * factor, ratio.low * factor, ratio.high * factor};
    item->metrics[METRIC_MEAN_FRAME].value *= factor;
}

// Scenarios "game0"..., each with the baseline and "pool1" to "pool4". Their ratios are 0.9, with
// intervals that admit an error of 0.4%, and off by a relative error of `noise`.
static inline Run synthetic_run(Rng *rng, size_t scenarios, double noise) {
    Run run = {.folder = "run",
               .complete = true,
               .machine = {.cpu = "Test CPU", .cores = 2},
               .build = {.compiler = "gcc 12", .flags = "-O2"},
               .selection = "all",
               .shard = 1,
               .shard_count = 1};
    for (size_t i = 0; i < scenarios; ++i) {
        Group group = {.scenario = text_format("game%zu", i),
                       .context = {.alpha = 0.05, .order = (double)i},
                       .fps = 60,
                       .control = {1, NAN, NAN}};
        params_set(&group.params, "frames", "600");
        for (int pool = 0; pool <= 4; ++pool) {
            Case item = case_new(pool ? text_format("pool%d", pool) : BASELINE);
            item.digest = group.scenario;
            case_record(&item, METRIC_PLAY_ALLOCATIONS, pool ? 0 : 1000);
            case_record(&item, METRIC_SETUP_ALLOCATIONS, 0);
            case_record(&item, METRIC_PEAK_BYTES, 4096.0 * (pool + 1));
            case_record(&item, METRIC_MEAN_FRAME, 10000);
            item.metrics[METRIC_RATIO] = (Interval){1, 1 / 1.0084, 1.0084};
            case_scale(&item, pool ? 0.9 * exp(noise * gaussian(rng)) : 1);
            LIST_PUSH(group.cases, item);
        }
        LIST_PUSH(run.groups, group);
    }
    return run;
}

static inline Case *case_at(const Run *run, size_t scenario, size_t pool) {
    return &run->groups.items[scenario].cases.items[pool];
}

// The same ratios on a machine that takes `factor` times as long.
static inline void run_slow_down(Run *run, double factor) {
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            item->metrics[METRIC_MEAN_FRAME].value *= factor;
        }
    }
}

#endif
