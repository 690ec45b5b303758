#include "analysis/compare.h"

#include <math.h>

#include "analysis/statistics.h"

// The chance that an unchanged suite shows a change in time anywhere.
static const double SUITE_ALPHA = 0.01;
// Intervals rest on a few rounds each, so their errors have Student's tails.
enum { DEGREES = 30 };

typedef struct {
    const Reading *old, *new;
} Pair;
typedef LIST_OF(Pair) Pairs;

typedef struct {
    Comparison found;
    bool same_build;
    double margin; // of a time's interval, in standard errors
} Judging;

double reading_error(const Reading *reading) {
    // A summary does not keep the rounds. Many degrees of freedom err towards a large error.
    enum { ASSUMED = 20 };
    const ReadingGroup *bench = reading->bench;
    double alpha = bench->alpha > 0 && bench->alpha < 1 ? bench->alpha : 0.05;
    double half_width = log(reading->ratio.high / reading->ratio.low) / 2;
    double layout = bench->control > 0 ? log(bench->control) : 0;
    return hypot(half_width / student_t_critical(alpha, ASSUMED), layout);
}

static bool same_work(Pair pair) {
    return text_equal(pair.old->bench->setting, pair.new->bench->setting) &&
           text_equal(pair.old->bench->digest, pair.new->bench->digest);
}

static bool both_timed(Pair pair) {
    return pair.old->timed && pair.new->timed;
}

static double error_of(Pair pair) {
    return hypot(reading_error(pair.old), reading_error(pair.new));
}

// Two nights differ by more than the rounds of one night do. The quietest quarter of the suite
// shows by how much, even when most cases really changed.
static double excess_noise(Pairs pairs) {
    enum { ENOUGH_CASES = 12 };
    const double normal_lower_quartile = 0.3186;
    const double most = 3;
    Samples scores = {0};
    FOR_EACH (pair, pairs) {
        double score = fabs(log(pair->new->ratio.value / pair->old->ratio.value)) / error_of(*pair);
        if (both_timed(*pair) && same_work(*pair) && isfinite(score)) {
            LIST_PUSH(scores, score);
        }
    }
    double excess = quantile(scores, 0.25) / normal_lower_quartile;
    return scores.count < ENOUGH_CASES ? 1 : fmin(fmax(excess, 1), most);
}

static double time_margin(Pairs pairs) {
    double timed = 0;
    FOR_EACH (pair, pairs) {
        timed += both_timed(*pair);
    }
    return student_t_critical(SUITE_ALPHA / fmax(timed, 1), DEGREES) * excess_noise(pairs);
}

static Change change_of(Pair pair, const char *measure, Unit unit, double old_value,
                        double new_value) {
    return change_between(pair.new->label, measure, unit, old_value, new_value);
}

static void set_not_comparable(Change *change, ChangeReason why) {
    change->outcome = CHANGE_NOT_COMPARABLE;
    change->reason = why;
}

// No fresh run can confirm a stored one, so the whole interval must lie beyond the tolerance.
static ChangeOutcome outcome_of(Interval ratio, double tolerance) {
    double limit = 1 + tolerance;
    if (ratio.low > limit) {
        return CHANGE_REGRESSED;
    }
    if (ratio.high < 1 / limit) {
        return CHANGE_IMPROVED;
    }
    return ratio.low >= 1 / limit && ratio.high <= limit ? CHANGE_NONE : CHANGE_UNCLEAR;
}

static void judge_time(Judging *judging, Pair pair) {
    Change change =
        change_of(pair, "time", UNIT_RATIO, pair.old->ratio.value, pair.new->ratio.value);
    double spread = exp(judging->margin * error_of(pair));
    if (!(change.old_value > 0 && change.new_value > 0)) {
        set_not_comparable(&change, REASON_ZERO_TIME);
    } else if (!same_work(pair)) {
        set_not_comparable(&change, REASON_OTHER_WORK);
    } else if (!text_equal(pair.old->bench->machine, pair.new->bench->machine)) {
        set_not_comparable(&change, REASON_OTHER_MACHINE);
    } else if (!judging->same_build) {
        set_not_comparable(&change, REASON_OTHER_BUILD);
    } else if (!isfinite(spread)) {
        change.outcome = CHANGE_UNCLEAR;
        change.reason = REASON_TOO_FEW_ROUNDS;
    } else {
        change.ratio.low = change.ratio.value / spread;
        change.ratio.high = change.ratio.value * spread;
        change.resolution = (1 + judging->found.tolerance) * spread - 1;
        change.outcome = outcome_of(change.ratio, judging->found.tolerance);
    }
    LIST_PUSH(judging->found.changes, change);
}

static void judge_count(Judging *judging, Pair pair, size_t kind) {
    Change change = change_of(pair, COUNTS[kind].name, COUNTS[kind].unit, pair.old->counts[kind],
                              pair.new->counts[kind]);
    if (isnan(change.old_value) || isnan(change.new_value)) {
        return;
    }
    if (!same_work(pair)) {
        set_not_comparable(&change, REASON_OTHER_WORK);
    } else {
        change_judge_count(&change, pair.old->counted && pair.new->counted);
    }
    LIST_PUSH(judging->found.changes, change);
}

// `old` is null for a case that is new.
static void judge_failure(Judging *judging, const Reading *old, const Reading *new) {
    Change change = change_of((Pair){old, new}, "failure", UNIT_COUNT, NAN, NAN);
    if (!new->failure) {
        change.outcome = CHANGE_IMPROVED;
        change.reason = REASON_WORKS_NOW;
    } else if (old && old->failure) {
        set_not_comparable(&change, REASON_FAILED_BEFORE_TOO);
    } else {
        change.outcome = CHANGE_REGRESSED;
        change.remark = new->failure;
    }
    LIST_PUSH(judging->found.changes, change);
}

static void judge_pair(Judging *judging, Pair pair) {
    if (pair.old->failure || pair.new->failure) {
        judge_failure(judging, pair.old, pair.new);
        return;
    }
    if (both_timed(pair)) {
        judge_time(judging, pair);
    }
    for (size_t kind = 0; kind < COUNT_KINDS; ++kind) {
        judge_count(judging, pair, kind);
    }
}

static Status conclude(Comparison *found, bool complete) {
    bool compared = false;
    FOR_EACH (change, found->changes) {
        if (change->outcome == CHANGE_REGRESSED) {
            return STATUS_FINDING;
        }
        compared = compared || change->outcome != CHANGE_NOT_COMPARABLE;
    }
    return compared && complete ? STATUS_OK : STATUS_CANNOT_TELL;
}

Comparison compare_runs(const Run *old_run, const Run *new_run, double tolerance) {
    Readings old = readings_of(old_run);
    Readings new = readings_of(new_run);
    Judging judging = {.found = {.tolerance = tolerance},
                       .same_build =
                           text_equal(build_show(&old_run->build), build_show(&new_run->build))};
    Pairs pairs = {0};
    FOR_EACH (reading, new) {
        const Reading *before = reading_find(old, reading->label);
        if (before) {
            LIST_PUSH(pairs, (Pair){before, reading});
        } else if (reading->failure) {
            judge_failure(&judging, NULL, reading);
        }
    }
    judging.margin = time_margin(pairs);
    FOR_EACH (pair, pairs) {
        judge_pair(&judging, *pair);
    }
    judging.found.status = conclude(&judging.found, old_run->complete && new_run->complete);
    return judging.found;
}
