#include "model/metric.h"

#include <math.h>

#include "base/units.h"

const char *const UNIT_NAMES[] = {"ns", "bytes", "count", "ratio", "share"};

static Interval ratio(const Group *group, const Case *item) {
    (void)group;
    return item->ratio;
}

static Interval mean_frame(const Group *group, const Case *item) {
    Interval total = trimmed_geomean(item->total_ns, group->context.alpha);
    double frames = params_number(group->params, "frames");
    return (Interval){total.value / frames, total.low / frames, total.high / frames};
}

static Interval worst_frame(const Group *group, const Case *item) {
    (void)group;
    return exactly(item->frame_ns.max);
}

static Interval longest_pause(const Group *group, const Case *item) {
    return trimmed_geomean(item->worst_ns, group->context.alpha);
}

static Interval load(const Group *group, const Case *item) {
    return trimmed_geomean(item->load_ns, group->context.alpha);
}

static Interval background(const Group *group, const Case *item) {
    return group->threaded ? trimmed_geomean(item->background_ns, group->context.alpha)
                           : exactly(0);
}

static Interval budget_saved(const Group *group, const Case *item) {
    // A figure may be narrowed to strategies without the baseline.
    const Case *baseline = group_case(group, BASELINE);
    double baseline_ns = baseline ? mean_frame(group, baseline).value
                                  : mean_frame(group, item).value / item->ratio.value;
    double share = baseline_ns / group_budget_ns(group);
    Interval found = item->ratio;
    return (Interval){share * (1 - found.value), share * (1 - found.high), share * (1 - found.low)};
}

static Interval peak_bytes(const Group *group, const Case *item) {
    (void)group;
    return exactly(item->peak_bytes);
}

static Interval final_bytes(const Group *group, const Case *item) {
    (void)group;
    return exactly(item->final_bytes);
}

static Interval allocations(const Group *group, const Case *item) {
    (void)group;
    return exactly(item->play_allocations);
}

static const Metric METRICS[] = {
    {"ratio", "time relative to none", UNIT_RATIO, false, ratio},
    {"frame", "mean frame", UNIT_NANOSECONDS, false, mean_frame},
    {"worst_frame", "worst frame", UNIT_NANOSECONDS, false, worst_frame},
    {"pause", "longest frame of a round", UNIT_NANOSECONDS, false, longest_pause},
    {"load", "load time", UNIT_NANOSECONDS, false, load},
    {"background", "longest wait for the threads", UNIT_NANOSECONDS, false, background},
    {"budget_saved", "share of the frame budget saved", UNIT_SHARE, true, budget_saved},
    {"peak_bytes", "peak memory", UNIT_BYTES, false, peak_bytes},
    {"final_bytes", "memory held at the end", UNIT_BYTES, false, final_bytes},
    {"allocations", "allocations in play", UNIT_COUNT, false, allocations},
};

const Metric *metric_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(METRICS); ++i) {
        if (text_equal(METRICS[i].name, name)) {
            return &METRICS[i];
        }
    }
    return NULL;
}

TextList metric_names(void) {
    TextList names = {0};
    for (size_t i = 0; i < COUNT_OF(METRICS); ++i) {
        LIST_PUSH(names, METRICS[i].name);
    }
    return names;
}

Interval metric_value(const Metric *metric, const Group *group, const Case *item) {
    return item->failure ? exactly(NAN) : metric->of(group, item);
}

CaseList cases_ranked(const Group *group, const Metric *metric) {
    CaseList ranked = {0};
    Samples keys = {0};
    FOR_EACH (item, group->cases) {
        double value = metric_value(metric, group, item).value;
        double key = isnan(value) ? INFINITY : metric->higher_is_better ? -value : value;
        LIST_INSERT_SORTED(ranked, keys, item, key);
    }
    return ranked;
}

bool unit_is_exact(Unit unit) {
    return unit == UNIT_BYTES || unit == UNIT_COUNT;
}

const char *unit_show(Unit unit, double value) {
    static const char *(*const show[])(double) = {show_time, show_bytes, show_count, show_ratio,
                                                  show_percent};
    return show[unit](value);
}
