#include "analysis/compare.h"

#include <math.h>

#include "analysis/statistics.h"
#include "report/content/gate/differences.h"
#include "report/content/gate/reproduce.h"

// The chance that an unchanged suite shows a change in time anywhere.
static const double SUITE_ALPHA = 0.01;
// Intervals rest on a few rounds each, so their errors have Student's tails.
enum { DEGREES = 30 };
static const char OTHER_WORK[] = "other parameters or another input";

typedef struct {
    const Reading *old, *new;
} Pair;
typedef LIST_OF(Pair) Pairs;

typedef struct {
    Comparison found;
    const Run *run; // the new one
    Readings readings;
    bool same_build;
    double margin; // of a time's interval, in standard errors
} Judging;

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

static void record(Judging *judging, Pair pair, Change change) {
    if (change.outcome == CHANGE_REGRESSED) {
        change.reproduce = reproduce_command(judging->run, judging->readings, pair.new);
    }
    LIST_PUSH(judging->found.changes, change);
}

static void set_not_comparable(Change *change, const char *why) {
    change->outcome = CHANGE_NOT_COMPARABLE;
    change->remark = why;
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
        set_not_comparable(&change, "a time of zero, or none, gives no ratio");
    } else if (!same_work(pair)) {
        set_not_comparable(&change, OTHER_WORK);
    } else if (!text_equal(pair.old->bench->machine, pair.new->bench->machine)) {
        set_not_comparable(&change, "another machine");
    } else if (!judging->same_build) {
        set_not_comparable(&change, "another compiler or other flags");
    } else if (!isfinite(spread)) {
        change.outcome = CHANGE_UNCLEAR;
        change.remark = "too few rounds for an interval";
    } else {
        change.ratio.low = change.ratio.value / spread;
        change.ratio.high = change.ratio.value * spread;
        change.resolution = (1 + judging->found.tolerance) * spread - 1;
        change.outcome = outcome_of(change.ratio, judging->found.tolerance);
    }
    record(judging, pair, change);
}

static void judge_count(Judging *judging, Pair pair, size_t kind) {
    Change change = change_of(pair, COUNTS[kind].name, COUNTS[kind].unit, pair.old->counts[kind],
                              pair.new->counts[kind]);
    if (isnan(change.old_value) || isnan(change.new_value)) {
        return;
    }
    if (!same_work(pair)) {
        set_not_comparable(&change, OTHER_WORK);
    } else {
        change_judge_count(&change, pair.old->counted && pair.new->counted);
    }
    record(judging, pair, change);
}

// `old` is null for a case that is new.
static void judge_failure(Judging *judging, const Reading *old, const Reading *new) {
    Change change = change_of((Pair){old, new}, "failure", UNIT_COUNT, NAN, NAN);
    if (!new->failure) {
        change.outcome = CHANGE_IMPROVED;
        change.remark = "it failed before and works now";
    } else if (old && old->failure) {
        set_not_comparable(&change, "it failed in both runs");
    } else {
        change.outcome = CHANGE_REGRESSED;
        change.remark = new->failure;
    }
    record(judging, (Pair){old, new}, change);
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
    if (!compared) {
        LIST_PUSH(found->notes, "The two runs have no case that can be compared.");
    }
    return compared && complete ? STATUS_OK : STATUS_CANNOT_TELL;
}

Comparison compare_runs(const Run *old_run, const Run *new_run, double tolerance) {
    Readings old = readings_of(old_run);
    Readings new = readings_of(new_run);
    Judging judging = {.found = {.tolerance = tolerance, .notes = differences_of(old_run, new_run)},
                       .run = new_run,
                       .readings = new,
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
