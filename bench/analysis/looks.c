#include "analysis/looks.h"

#include "analysis/summary.h"

// An interval is tight within this much either way, or within this share of a large difference.
static const double TIGHT_MARGIN = 0.0075;
static const double TIGHT_SHARE = 0.04;
// A group far slower than was foreseen makes do with the fewest rounds that give an interval.
static const double MAX_OVERTIME_SECONDS = 60;
enum { ROUNDS_FOR_AN_INTERVAL = 3 };

// A study also compares its points with each other, so it uses all its time. Outside C rounds are
// too few to spare any of the chance of error.
static bool may_stop_early(const Group *group) {
    return !group->context.study && !group->runtime;
}

// In C a study is one family of comparisons, and all outside studies another. Elsewhere each
// group is one.
static bool in_same_family(const Group *a, const Group *b) {
    return a == b || (!a->runtime && !b->runtime && text_equal(a->context.study, b->context.study));
}

void share_out_alpha(Run *run) {
    FOR_EACH (group, run->groups) {
        size_t comparisons = 0;
        FOR_EACH (other, run->groups) {
            comparisons += in_same_family(group, other) ? other->cases.count - 1 : 0;
        }
        group->context.alpha = may_stop_early(group) ? alpha_for_each(comparisons)
                                                     : PLAIN_ALPHA / fmax(1, (double)comparisons);
    }
}

size_t min_rounds(const Group *group, bool quick) {
    return (quick ? 5 : 8) - (group->runtime != NULL);
}

static bool is_tight(Group *group, double tolerance) {
    summarize_group(group, tolerance);
    FOR_EACH (item, group->cases) {
        Interval ratio = case_interval(item, METRIC_RATIO);
        double allowed = fmax(TIGHT_MARGIN, TIGHT_SHARE * fabs(log(ratio.value)));
        if (!item->failure && !(log(ratio.high / ratio.low) / 2 <= allowed)) {
            return false;
        }
    }
    return true;
}

bool rounds_suffice(const Run *run, Group *group, double overtime) {
    size_t rounds = group->control_ns.count;
    return rounds >= MAX_ROUNDS || (overtime >= 0 && rounds >= min_rounds(group, run->quick)) ||
           (overtime >= MAX_OVERTIME_SECONDS && rounds >= ROUNDS_FOR_AN_INTERVAL) ||
           (may_stop_early(group) && is_look(rounds) && is_tight(group, run->tolerance));
}
