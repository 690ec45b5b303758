// Seeded runs with raw samples, for the tests of what is derived from them.
#ifndef TESTS_SAMPLED_H
#define TESTS_SAMPLED_H

#include "analysis/summary.h"
#include "tests/synthetic.h"

enum { SAMPLED_FRAMES = 100, SAMPLED_ROUNDS = 24 };

// A case whose frames take `frame_ns`, give or take 0.3% from round to round.
static inline Case *sampled_case(Run *run, const char *strategy, const char *form,
                                 double frame_ns) {
    static Rng rng = {7};
    Case item = case_new(strategy);
    item.metrics[METRIC_PEAK_LIVE].value = 100;
    item.metrics[METRIC_PEAK_BYTES].value = 6400;
    case_record(&item, METRIC_WORST_FRAME, frame_ns);
    for (int round = 0; round < SAMPLED_ROUNDS; ++round) {
        double noisy = frame_ns * exp(0.003 * gaussian(&rng));
        LIST_PUSH(item.samples[METRIC_TOTAL], noisy * SAMPLED_FRAMES);
        LIST_PUSH(item.samples[METRIC_RAW_MAX], noisy);
    }
    if (!run_strategy(run, strategy)) {
        LIST_PUSH(run->strategies, (StrategyNote){.name = strategy,
                                                  .form = form,
                                                  .header = text_format("%s.h", strategy)});
    }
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
                                     .peak_live = 100,
                                     .p99_live = 90});
    run->tolerance = DEFAULT_TOLERANCE;
    LIST_PUSH(run->groups, group);
    sampled_case(run, BASELINE, "strategy", baseline_frame_ns);
    return LIST_LAST(run->groups);
}

// A micro cell with the baseline at 20 ns, and each of `strategies` at its time.
static inline void sampled_cell(Run *run, CaseContext context, double live, TextList strategies,
                                const double *pair_ns) {
    static Rng rng = {11};
    context.alpha = 0.001;
    MicroCell cell = {.pattern = "random", .live = live, .size = 64, .context = context};
    for (size_t i = 0; i <= strategies.count; ++i) {
        MicroCase item = micro_case_new(i == 0 ? BASELINE : strategies.items[i - 1]);
        for (int round = 0; round < SAMPLED_ROUNDS; ++round) {
            LIST_PUSH(item.pair_ns, (i == 0 ? 20 : pair_ns[i - 1]) * exp(0.001 * gaussian(&rng)));
        }
        if (!run_strategy(run, item.strategy)) {
            LIST_PUSH(run->strategies, (StrategyNote){.name = item.strategy, .form = "strategy"});
        }
        LIST_PUSH(cell.cases, item);
    }
    LIST_PUSH(run->micro, cell);
}

#endif
