#include "analysis/summary.h"

#include "analysis/advice.h"
#include "analysis/own_game.h"

static const Interval UNCHANGED = {.value = 1, .low = 1, .high = 1};
// Any round has a frame that an interrupt made longer; a pause worth a word is well beyond that.
static const double MOVING_PAUSE_FACTOR = 2;
static const double MOVING_PAUSE_BUDGET_SHARE = 0.02;
// A test that was cut short has no interval, and is taken to be right within this factor.
static const double CUT_SHORT_ERROR = 3;

void summarize_frames(const Group *group, Case *item, FrameSeries frames) {
    Samples times = {0};
    double late = 0;
    FOR_EACH (frame, frames) {
        LIST_PUSH(times, frame->time_ns);
        late += frame->time_ns > group_budget_ns(group);
    }
    case_record(item, METRIC_FRAMES_OVER_BUDGET, frames.count > 0 ? late : NAN);
    case_record(item, METRIC_MEDIAN_FRAME, median(times));
    case_record(item, METRIC_P99_FRAME, quantile(times, 0.99));
    case_record(item, METRIC_WORST_FRAME, quantile(times, 1));
    memory_free(times.items);
}

void summarize_case(const Group *group, Case *item) {
    Interval *metrics = item->metrics;
    FOR_EACH_METRIC (metric) {
        // Cold times and those of a single call carry no verdict, so their interval is a plain one.
        bool plain = metric->id == METRIC_COLD || group_is_micro(group);
        double alpha = plain ? PLAIN_ALPHA : group->context.alpha;
        if (metric->combine == COMBINE_MEDIAN) {
            metrics[metric->id] = median_interval(item->samples[metric->id], alpha);
        } else if (metric->combine == COMBINE_GEOMEAN) {
            metrics[metric->id] = trimmed_geomean(item->samples[metric->id], alpha);
        }
    }
    metrics[METRIC_MEAN_FRAME] = interval_scaled(metrics[METRIC_TOTAL], 1 / group_frames(group));

    double played_ns = group_frames(group) * group_budget_ns(group);
    double garbage = metrics[METRIC_PLAY_BYTES].value;
    metrics[METRIC_PAUSE_INTERVAL] =
        exactly(garbage > 0 ? metrics[METRIC_COLLECTION_BYTES].value / garbage * played_ns : NAN);

    double longest = metrics[METRIC_RAW_MAX].value;
    double worst = metrics[METRIC_WORST_FRAME].value;
    item->moving_pause = longest > MOVING_PAUSE_FACTOR * worst &&
                         longest - worst > MOVING_PAUSE_BUDGET_SHARE * group_budget_ns(group);
}

PairedComparison compare_cases(const Group *group, const Case *a, const Case *b, double tolerance) {
    if (a->failure || b->failure) {
        return (PairedComparison){.ratio = exactly(NAN), .verdict = VERDICT_FAILED};
    }
    if (a == b) {
        return (PairedComparison){.ratio = UNCHANGED, .verdict = VERDICT_SAME};
    }
    Interval ratio =
        paired_ratio(a->samples[METRIC_TOTAL], b->samples[METRIC_TOTAL], group->context.alpha);
    // A summary has no samples.
    if (isnan(ratio.value)) {
        ratio = exactly(case_value(a, METRIC_TOTAL) / case_value(b, METRIC_TOTAL));
    }
    Interval judged = ratio;
    if (a->cut_short || b->cut_short) {
        judged.low = ratio.value / CUT_SHORT_ERROR;
        judged.high = ratio.value * CUT_SHORT_ERROR;
    }
    return (PairedComparison){.ratio = ratio,
                              .verdict = verdict_of(judged, tolerance, group->control.value)};
}

// Rounds are paired, so a case's time is the baseline's times their ratio. The mean frames, the
// ratio and the difference then agree exactly.
static void relate_to_baseline(const Group *group, Case *item, double tolerance) {
    const Case *baseline = group->cases.items;
    Interval *metrics = item->metrics;
    PairedComparison found = compare_cases(group, item, baseline, tolerance);
    item->verdict = found.verdict;
    metrics[METRIC_RATIO] = found.ratio;
    double correction =
        found.ratio.value * baseline->metrics[METRIC_TOTAL].value / metrics[METRIC_TOTAL].value;
    correction = isnan(correction) ? 1 : correction;
    metrics[METRIC_TOTAL] = interval_scaled(metrics[METRIC_TOTAL], correction);
    metrics[METRIC_MEAN_FRAME] = interval_scaled(metrics[METRIC_MEAN_FRAME], correction);

    double baseline_ns = baseline->metrics[METRIC_MEAN_FRAME].value;
    Interval added = {.value = (found.ratio.value - 1) * baseline_ns,
                      .low = (found.ratio.low - 1) * baseline_ns,
                      .high = (found.ratio.high - 1) * baseline_ns};
    Interval share = interval_scaled(added, 1 / group_budget_ns(group));
    metrics[METRIC_DIFFERENCE_US] = interval_scaled(added, 1e-3);
    metrics[METRIC_BUDGET_SHARE] = share;
    metrics[METRIC_BUDGET_SAVED] =
        (Interval){.value = 0 - share.value, .low = 0 - share.high, .high = 0 - share.low};
}

void summarize_group(Group *group, double tolerance) {
    group->control = paired_ratio(group->control_ns, group->cases.items->samples[METRIC_TOTAL],
                                  group->context.alpha);
    FOR_EACH (item, group->cases) {
        summarize_case(group, item);
        relate_to_baseline(group, item, tolerance);
    }
}

void summarize_run(Run *run) {
    FOR_EACH (group, run->groups) {
        summarize_group(group, run->tolerance);
        Group warmed = group_warmed(group);
        if (warmed.cases.count > 0) {
            summarize_group(&warmed, run->tolerance);
        }
        if (!group->context.study && !group_is_micro(group)) {
            (group_is_own(run, group) ? advise_own : advise)(run, group);
        }
    }
}
