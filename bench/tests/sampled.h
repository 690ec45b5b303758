// Seeded runs with raw samples, for the tests of what is derived from them.
#ifndef TESTS_SAMPLED_H
#define TESTS_SAMPLED_H

#include "analysis/summary.h"
#include "tests/synthetic.h"

enum { SAMPLED_FRAMES = 100, SAMPLED_ROUNDS = 24 };

// One sample for each round: `value`, give or take the share `noise`.
static inline Samples samples_around(Rng *rng, double value, double noise) {
    Samples samples = {0};
    for (int round = 0; round < SAMPLED_ROUNDS; ++round) {
        LIST_PUSH(samples, value * exp(noise * gaussian(rng)));
    }
    return samples;
}

static inline void sampled_note(Run *run, const char *strategy, const char *form) {
    if (!run_strategy(run, strategy)) {
        LIST_PUSH(run->strategies, (StrategyNote){.name = strategy,
                                                  .summary = "a design",
                                                  .form = form,
                                                  .header = text_format("%s.h", strategy)});
    }
}

// A case whose frames take `frame_ns`, give or take 0.3% from round to round.
static inline Case *sampled_case(Run *run, const char *strategy, const char *form,
                                 double frame_ns) {
    static Rng rng = {7};
    Case item = case_new(strategy);
    case_record(&item, METRIC_PEAK_LIVE, 100);
    case_record(&item, METRIC_PEAK_BYTES, 6400);
    case_record(&item, METRIC_PLAY_ALLOCATIONS, 10);
    case_record(&item, METRIC_MEDIAN_FRAME, frame_ns);
    case_record(&item, METRIC_P99_FRAME, frame_ns);
    case_record(&item, METRIC_WORST_FRAME, frame_ns);
    Samples frames = samples_around(&rng, frame_ns, 0.003);
    item.samples[METRIC_RAW_MAX] = frames;
    item.samples[METRIC_TOTAL] = LIST_MAP(Samples, frame, frames, *frame * SAMPLED_FRAMES);
    sampled_note(run, strategy, form);
    Group *group = LIST_LAST(run->groups);
    LIST_PUSH(group->cases, item);
    return LIST_LAST(group->cases);
}

// Starts a group, with its baseline. The cases that follow go into it.
static inline Group *sampled_group(Run *run, CaseContext context, double baseline_frame_ns) {
    context.alpha = 0.001;
    Group group = {.scenario = "game", .context = context, .fps = 60};
    params_set(&group.params, "frames", text_format("%d", SAMPLED_FRAMES));
    LIST_PUSH(group.kinds, (KindUse){.name = "shot",
                                     .size = 64,
                                     .align = 8,
                                     .bytes = 64,
                                     .acquires = 5000,
                                     .peak_acquires = 50,
                                     .peak_live = 100,
                                     .p99_live = 90});
    run->tolerance = DEFAULT_TOLERANCE;
    LIST_PUSH(run->groups, group);
    sampled_case(run, BASELINE, "strategy", baseline_frame_ns);
    return LIST_LAST(run->groups);
}

static inline void sampled_pair(Run *run, const char *strategy, double pair_ns) {
    static Rng rng = {11};
    Case item = case_new(strategy);
    item.samples[METRIC_TOTAL] = samples_around(&rng, pair_ns, 0.001);
    sampled_note(run, strategy, "strategy");
    LIST_PUSH(LIST_LAST(run->groups)->cases, item);
}

// Starts a micro test, with the baseline at 20 ns. The pairs that follow go into it.
static inline Group *sampled_cell(Run *run, CaseContext context, double live) {
    context.alpha = 0.001;
    Group group = {.scenario = "micro", .context = context};
    params_set(&group.params, "pattern", "random");
    params_set(&group.params, "live", text_format("%.0f", live));
    params_set(&group.params, "size", "64");
    LIST_PUSH(run->groups, group);
    sampled_pair(run, BASELINE, 20);
    return LIST_LAST(run->groups);
}

#endif
