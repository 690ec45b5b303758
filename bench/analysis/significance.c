#include "analysis/significance.h"

// A worst frame has no interval, and varies by about half of this between equal runs.
static const double TAIL_NOISE = 0.2;
// Of the ratio to the baseline, which takes out what caches do to every design.
static const double NOTABLE_GROWTH = 3;

bool is_batched(const char *strategy) {
    return text_equal(strategy, "slab-batch");
}

static bool is_rival(const Run *run, const Group *group, const Case *item) {
    const StrategyNote *note = group_strategy(run, group, item->strategy);
    return !item->failure && !item->reference && !is_batched(item->strategy) &&
           !(note && text_equal(note->form, "moving"));
}

const Case *rival_in(const Run *run, const Group *group, const char *strategy) {
    const Case **rival =
        LIST_FIND(item, cases_ranked(group, &METRICS[METRIC_TOTAL]),
                  is_rival(run, group, *item) && !text_equal((*item)->strategy, strategy));
    return rival ? *rival : NULL;
}

const char *rival_over(const Run *run, GroupList groups, const char *strategy) {
    TextList names = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (is_rival(run, *group, item) && !text_equal(item->strategy, strategy)) {
                text_list_add_once(&names, item->strategy);
            }
        }
    }
    names = LIST_SORTED(name, names, -compare_over(run, groups, strategy, *name).ratio.value);
    return names.count > 0 ? names.items[0] : NULL;
}

PairedComparison compare_over(const Run *run, GroupList groups, const char *strategy,
                              const char *other) {
    Intervals ratios = {0};
    Intervals controls = {0};
    PairedComparison last = {.ratio = exactly(NAN), .verdict = VERDICT_FAILED};
    FOR_EACH (group, groups) {
        const Case *ours = group_case(*group, strategy);
        const Case *theirs = other ? group_case(*group, other) : rival_in(run, *group, strategy);
        if (ours && theirs && !ours->failure && !theirs->failure) {
            last = compare_cases(*group, ours, theirs, run->tolerance);
            LIST_PUSH(ratios, last.ratio);
            LIST_PUSH(controls, (*group)->control);
        }
    }
    if (ratios.count < 2) {
        return last;
    }
    Interval ratio = geometric_mean(ratios);
    return (PairedComparison){
        .ratio = ratio,
        .verdict = verdict_of(ratio, run->tolerance, geometric_mean(controls).value)};
}

// The two are independent, so their margins add in squares.
Difference difference_between(const Run *run, const Metric *metric, Interval from, Interval to) {
    double rise = to.value - from.value;
    Interval shown = {.value = rise,
                      .low = rise - hypot(to.value - to.low, from.high - from.value),
                      .high = rise + hypot(to.high - to.value, from.value - from.low)};
    if (rise == 0) {
        return (Difference){.rise = shown, .verdict = VERDICT_SAME};
    }
    // Either may be zero or below, so the ratio is made from the rise as a share of the larger.
    bool exact = metric->combine == COMBINE_EXACT;
    Interval share = interval_scaled(shown, 1 / fmax(fabs(from.value), fabs(to.value)));
    if (isnan(share.low)) {
        share.low = share.value - (exact ? 0 : TAIL_NOISE);
        share.high = share.value + (exact ? 0 : TAIL_NOISE);
    }
    Interval ratio = {.value = exp(share.value), .low = exp(share.low), .high = exp(share.high)};
    return (Difference){.rise = shown,
                        .verdict = verdict_of(ratio, exact ? 0 : run->tolerance, NAN)};
}

double pool_size(const Group *group, const char *strategy) {
    return group_is_micro(group) ? params_number(group->params, "live")
                                 : fmax(case_value(group_case(group, strategy), METRIC_PEAK_LIVE),
                                        params_number(group->params, "prewarm"));
}

static const char *series_of(const Group *group) {
    const CaseContext *context = &group->context;
    if (group_is_micro(group)) {
        return params_show(params_without(group->params, "live"));
    }
    return context->study ? text_format("%s %s %s", group->scenario, context->study,
                                        context->part ? context->part : "")
                          : group->scenario;
}

Growth steepest_growth(const Run *run, const StrategyNote *strategy) {
    const char *name = strategy->name;
    GroupList played =
        LIST_FILTER(group, LIST_MAP(GroupList, each, run->groups, each),
                    text_equal((*group)->runtime, strategy->runtime) && group_case(*group, name));
    GroupList slower =
        LIST_FILTER(group, played, group_case(*group, name)->verdict == VERDICT_SLOWER);
    Growth found = {0};
    double steepest = NOTABLE_GROWTH;
    FOR_EACH (large, slower) {
        Interval to = case_interval(group_case(*large, name), METRIC_RATIO);
        FOR_EACH (small, played) {
            Interval from = case_interval(group_case(*small, name), METRIC_RATIO);
            if (to.value / from.value > steepest &&
                text_equal(series_of(*small), series_of(*large)) &&
                pool_size(*small, name) < pool_size(*large, name) &&
                difference_between(run, &METRICS[METRIC_RATIO], from, to).verdict ==
                    VERDICT_SLOWER) {
                steepest = to.value / from.value;
                found = (Growth){.small = *small, .large = *large};
            }
        }
    }
    return found;
}
