#include "analysis/looks.h"

#include "analysis/summary.h"

// An interval is tight within this much either way, or within this share of a large difference.
static const double TIGHT_MARGIN = 0.0075;
static const double TIGHT_SHARE = 0.04;
// A group far slower than was foreseen makes do with the fewest rounds that give an interval.
static const double MAX_OVERTIME_SECONDS = 60;
enum { ROUNDS_FOR_AN_INTERVAL = 3 };
// With time for fewer, stopping early saves too little to pay for wider intervals.
enum { ROUNDS_WORTH_SAVING = 4 * FIRST_LOOK };

// In C the games of a study are one family of comparisons, and its micro tests another; so are
// those outside any study. Elsewhere rounds are few, and each group is a family.
static bool in_same_family(const Group *a, const Group *b) {
    return a == b || (!a->runtime && !b->runtime && group_is_micro(a) == group_is_micro(b) &&
                      text_equal(a->context.study, b->context.study));
}

void share_out_alpha(Run *run) {
    FOR_EACH (group, run->groups) {
        size_t comparisons = 0;
        FOR_EACH (other, run->groups) {
            comparisons += in_same_family(group, other) ? other->cases.count - 1 : 0;
        }
        group->context.alpha = PLAIN_ALPHA / fmax(1, (double)comparisons);
    }
}

// A study also compares its points with each other, so it uses all its time.
bool plan_early_looks(Group *group, double rounds_in_its_time) {
    bool planned = !group->context.study && rounds_in_its_time >= ROUNDS_WORTH_SAVING;
    group->context.alpha /= planned ? PLANNED_LOOKS + 1 : 1;
    return planned;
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

bool rounds_suffice(const Run *run, Group *group, bool looks_early, double overtime) {
    size_t rounds = group->control_ns.count;
    return rounds >= MAX_ROUNDS || (overtime >= 0 && rounds >= min_rounds(group, run->quick)) ||
           (overtime >= MAX_OVERTIME_SECONDS && rounds >= ROUNDS_FOR_AN_INTERVAL) ||
           (looks_early && is_look(rounds) && is_tight(group, run->tolerance));
}
