#include "analysis/cross_check.h"

#include <math.h>

#include "analysis/statistics.h"

enum { MIN_CHECKS = 3, MAX_CHECKS = 12 };
// A run whose iterations seem this much longer timed nothing but a costly first call.
static const double FIRST_CALL_RATIO = 100;
// Padding that aligns a loop is run too, and a heap that has moved misses a little differently.
static const double SAME_INSTRUCTIONS = 0.001, SAME_COST = 0.005, SAME_KERNEL_TIME = 0.01;
// In cycles, as KCachegrind estimates them.
static const double NEAR_MISS = 10, FAR_MISS = 100;

Agreement full_length_judge(Change *sampled, size_t rounds, const FullLength *full) {
    double count = (double)full->ns[SIDE_OLD].count;
    double ratio = paired_ratio(full->ns[SIDE_NEW], full->ns[SIDE_OLD], PLAIN_ALPHA).value;
    double short_ratio = sampled->ratio.value;
    double limit = 1 + sampled->tolerance;
    // Full-length rounds are taken to scatter as much as short ones.
    double margin = fmax(1, pow(sampled->ratio.high / short_ratio, sqrt((double)rounds / count)));
    double gap = fmax(ratio / short_ratio, short_ratio / ratio);
    bool is_blind = mean(full->ns[SIDE_OLD]) > FIRST_CALL_RATIO * sampled->old_value;
    bool matters = sampled->outcome == CHANGE_REGRESSED ? ratio <= limit && !is_blind
                                                        : ratio > fmax(limit, short_ratio);
    // These rounds are dear, so a gap that is well within their noise earns no more of them.
    double least_gap = fmax(limit, sqrt(margin));
    if (matters && gap > least_gap) {
        bool is_sure = count >= MIN_CHECKS && gap > margin * margin;
        return is_sure || count >= MAX_CHECKS ? AGREEMENT_NO : AGREEMENT_OPEN;
    }
    if (isfinite(sampled->resolution)) {
        sampled->resolution =
            fmax(sampled->resolution, fmax(short_ratio, 1) * least_gap * margin - 1);
    }
    return AGREEMENT_YES;
}

static double cycles_of(Work work) {
    return work.instructions + NEAR_MISS * work.near_misses + FAR_MISS * work.far_misses;
}

bool work_is_same(Work old, Work new, double old_ns) {
    return fabs(new.instructions / old.instructions - 1) <= SAME_INSTRUCTIONS &&
           cycles_of(new) / cycles_of(old) - 1 <= SAME_COST &&
           new.kernel_ns - old.kernel_ns <= SAME_KERNEL_TIME *old_ns;
}
