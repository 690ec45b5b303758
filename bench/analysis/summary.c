#include "analysis/summary.h"

#include <math.h>

#include "analysis/advice.h"
#include "analysis/growth.h"
#include "report/content/answers/answers.h"

static const Interval UNKNOWN = {NAN, NAN, NAN};
// Any round has a frame that an interrupt made longer; a pause worth a word is well beyond that.
static const double MOVING_PAUSE_FACTOR = 2;
static const double MOVING_PAUSE_BUDGET_SHARE = 0.02;

Case case_new(const char *strategy) {
    return (Case){.strategy = strategy,
                  .acquires = NAN,
                  .releases = NAN,
                  .peak_live = NAN,
                  .setup_allocations = NAN,
                  .play_allocations = NAN,
                  .teardown_allocations = NAN,
                  .play_frees = NAN,
                  .play_bytes = NAN,
                  .peak_bytes = NAN,
                  .final_bytes = NAN};
}

MicroCase micro_case_new(const char *strategy) {
    return (MicroCase){.strategy = strategy, .peak_bytes = NAN};
}

void summarize_frames(const Group *group, Case *item, FrameSeries frames) {
    Samples times = {0};
    item->frames_over_budget = frames.count > 0 ? 0 : NAN;
    FOR_EACH (frame, frames) {
        LIST_PUSH(times, frame->time_ns);
        item->frames_over_budget += frame->time_ns > group_budget_ns(group);
    }
    item->frame_ns =
        (FrameTimes){mean(times), median(times), quantile(times, 0.99), quantile(times, 1)};
    memory_free(times.items);
}

PairedComparison compare_cases(const Group *group, const Case *a, const Case *b, double tolerance) {
    if (a->failure || b->failure) {
        return (PairedComparison){UNKNOWN, VERDICT_FAILED};
    }
    if (a == b) {
        return (PairedComparison){{1, 1, 1}, VERDICT_SAME};
    }
    Interval ratio = paired_ratio(a->total_ns, b->total_ns, group->context.alpha);
    return (PairedComparison){ratio, verdict_of(ratio, tolerance, group->control.value)};
}

void summarize_group(Group *group, double tolerance) {
    const Case *baseline = group->cases.items;
    double alpha = group->context.alpha;
    group->control = paired_ratio(group->control_ns, baseline->total_ns, alpha);
    double baseline_frame_ns =
        trimmed_geomean(baseline->total_ns, alpha).value / params_number(group->params, "frames");
    FOR_EACH (item, group->cases) {
        PairedComparison found = compare_cases(group, item, baseline, tolerance);
        item->ratio = found.ratio;
        item->verdict = found.verdict;
        double difference_ns = (item->ratio.value - 1) * baseline_frame_ns;
        item->difference_us = difference_ns / 1000;
        item->budget_share = difference_ns / group_budget_ns(group);
        item->raw_max_ns = median(item->worst_ns);
        item->moving_pause = item->raw_max_ns > MOVING_PAUSE_FACTOR * item->frame_ns.max &&
                             item->raw_max_ns - item->frame_ns.max >
                                 MOVING_PAUSE_BUDGET_SHARE * group_budget_ns(group);
        item->load_time_ns = median(item->load_ns);
        item->peak_resident_bytes = median(item->resident_bytes);
        item->minor_fault_count = median(item->minor_faults);
        // Cold and micro times carry no verdict, so their intervals are plain.
        item->cold = trimmed_geomean(item->cold_ns, PLAIN_ALPHA);
    }
}

static void summarize_cell(MicroCell *cell, double tolerance) {
    const MicroCase *baseline = cell->cases.items;
    FOR_EACH (item, cell->cases) {
        item->ns_per_pair = trimmed_geomean(item->pair_ns, PLAIN_ALPHA);
        item->ratio = item == baseline
                          ? (Interval){1, 1, 1}
                          : paired_ratio(item->pair_ns, baseline->pair_ns, cell->context.alpha);
        item->verdict = verdict_of(item->ratio, tolerance, NAN);
        if (item->failure) {
            item->ns_per_pair = item->ratio = UNKNOWN;
            item->verdict = VERDICT_FAILED;
        }
    }
}

void summarize_run(Run *run) {
    FOR_EACH (group, run->groups) {
        summarize_group(group, run->tolerance);
        Group warmed = group_warmed(group);
        if (warmed.cases.count > 0) {
            summarize_group(&warmed, run->tolerance);
        }
    }
    FOR_EACH (cell, run->micro) {
        summarize_cell(cell, run->tolerance);
    }
    run->cautions = growing_costs(run);
    advise(run);
    FOR_EACH (study, run->studies) {
        study->answer = study_answer(run, study);
    }
}
