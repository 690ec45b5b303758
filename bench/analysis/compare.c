#include "analysis/compare.h"

#include "analysis/statistics.h"
#include "base/names.h"

// The chance that an unchanged suite shows a change in time anywhere.
static const double SUITE_ALPHA = 0.01;
// The default for another tool's times, in which nothing cancels the machine's speed.
static const double STORED_TIME_TOLERANCE = 0.2;
// Stands in for the interval of another tool's time that has no repetitions.
static const double ONE_SAMPLE_SPREAD = 1.15;
// Intervals rest on a few rounds each, so their errors have Student's tails.
enum { DEGREES = 30 };

typedef struct {
    const Record *old, *new;
    double tolerance;
    bool told;      // the user gave the tolerance
    double machine; // how much slower all of another tool's benchmarks are; or 1
    double margin;  // of a time's interval, in standard errors
} Judging;

double reading_error(const Reading *reading) {
    // A summary does not keep the rounds. Many degrees of freedom err towards a large error.
    enum { ASSUMED_DEGREES = 20 };
    const ReadingGroup *group = reading->group;
    if (!group->scenario) {
        return reading->error;
    }
    double alpha = group->alpha > 0 && group->alpha < 1 ? group->alpha : PLAIN_ALPHA;
    double half_width = log(reading->judged.high / reading->judged.low) / 2;
    double layout = group->control > 0 ? log(group->control) : 0;
    return hypot(half_width / student_t_critical(alpha, ASSUMED_DEGREES), layout);
}

Measures reading_measures(const Reading *reading) {
    Measures measures = {0};
    FOR_EACH_METRIC (metric) {
        if (metric->tracked && !isnan(reading->metrics[metric->id].value)) {
            LIST_PUSH(measures, (Measure){.name = metric->name,
                                          .label = metric->label,
                                          .unit = metric->unit,
                                          .value = reading->metrics[metric->id],
                                          .lower_is_better = true,
                                          .tracked = true});
        }
    }
    LIST_APPEND(measures, reading->counters);
    return measures;
}

bool counts_differ(Count a, Count b) {
    const double noise = 0.01;
    double rise = b.value - a.value;
    if (b.slack == 0) {
        return rise != 0;
    }
    // It may be a mean or a total, so it must have moved either way that it is read.
    double each = a.iterations > 0 && b.iterations > 0 && a.value > 0
                      ? b.value / a.value * a.iterations / b.iterations - 1
                      : rise / a.value;
    return fabs(rise) >= fmax(b.slack, noise * a.value) && copysign(1, rise) * each >= noise;
}

bool all_slower(Samples ratios, double least) {
    enum { ENOUGH_BENCHMARKS = 3 };
    return ratios.count >= ENOUGH_BENCHMARKS && quantile(ratios, 0) > least;
}

static double error_of(ReadingPair pair) {
    return hypot(reading_error(pair.old), reading_error(pair.new));
}

ReadingPairs readings_paired(const Record *old, const Record *new) {
    ReadingPairs pairs = {0};
    NameIndex labels = {0};
    FOR_EACH (reading, new->readings) {
        if (name_number(&labels, reading->label) >= pairs.count) {
            LIST_PUSH(pairs, (ReadingPair){.new = reading});
        }
    }
    FOR_EACH (reading, old->readings) {
        size_t number = name_number(&labels, reading->label);
        if (number >= pairs.count) {
            LIST_PUSH(pairs, (ReadingPair){0});
        }
        pairs.items[number].old = reading;
    }
    return pairs;
}

static bool same_work(ReadingPair pair) {
    return text_equal(pair.old->group->setting, pair.new->group->setting) &&
           text_equal(pair.old->group->digest, pair.new->group->digest);
}

static bool both_timed(ReadingPair pair) {
    const Reading *after = pair.new;
    return pair.old && after && pair.old->timed && after->timed;
}

// Two nights differ by more than the rounds of one night do. The quietest quarter of the suite
// shows by how much, even when most cases really changed. For another tool the tolerance allows for
// that.
static double time_margin(ReadingPairs pairs) {
    enum { ENOUGH_CASES = 12, MAX_EXCESS = 3 };
    const double normal_lower_quartile = 0.3186;
    Samples scores = {0};
    double timed = 0;
    FOR_EACH (pair, pairs) {
        if (both_timed(*pair)) {
            ++timed;
            double score =
                fabs(log(pair->new->judged.value / pair->old->judged.value)) / error_of(*pair);
            if (pair->new->group->scenario && same_work(*pair) && isfinite(score)) {
                LIST_PUSH(scores, score);
            }
        }
    }
    double excess =
        scores.count < ENOUGH_CASES ? 1 : quantile(scores, 0.25) / normal_lower_quartile;
    return student_t_critical(SUITE_ALPHA / fmax(timed, 1), DEGREES) *
           fmin(fmax(excess, 1), MAX_EXCESS);
}

static ChangeReason obstacle_to_time(const Judging *judging, ReadingPair pair) {
    if (!(pair.old->judged.value > 0 && pair.new->judged.value > 0)) {
        return REASON_ZERO_TIME;
    }
    if (!same_work(pair)) {
        return REASON_OTHER_WORK;
    }
    if (judging->old->method != judging->new->method) {
        return REASON_OTHER_METHOD;
    }
    if (!text_equal(pair.old->group->machine, pair.new->group->machine)) {
        return REASON_OTHER_MACHINE;
    }
    return text_equal(pair.old->group->build, pair.new->group->build) ? REASON_NONE
                                                                      : REASON_OTHER_BUILD;
}

static double old_time(ReadingPair pair) {
    return pair.old->judged.value * fmax(pair.old->divisor, 1) / fmax(pair.new->divisor, 1);
}

static double machine_slowdown(const Judging *judging, ReadingPairs pairs) {
    ReadingPairs timed =
        LIST_FILTER(pair, pairs, both_timed(*pair) && !obstacle_to_time(judging, *pair));
    Samples ratios = LIST_MAP(Samples, pair, timed, pair->new->judged.value / old_time(*pair));
    return !judging->new->run &&all_slower(ratios, sqrt(1 + judging->tolerance)) ? median(ratios)
                                                                                 : 1;
}

// No fresh run can confirm a stored one, so the whole interval must lie beyond the tolerance.
static Change judge_time(const Judging *judging, ReadingPair pair) {
    Change change = change_between(pair.new->label, "time", record_unit(judging->new),
                                   old_time(pair), pair.new->judged.value);
    if ((change.reason = obstacle_to_time(judging, pair))) {
        change.outcome = CHANGE_NOT_COMPARABLE;
        return change;
    }
    bool foreign = !judging->new->run;
    double error = error_of(pair);
    double spread = foreign && isnan(error) ? ONE_SAMPLE_SPREAD : exp(judging->margin * error);
    double ratio = change.ratio.value;
    double limit = 1 + judging->tolerance;
    change.resolution = limit * spread - 1;
    if (isfinite(error)) {
        change.ratio = (Interval){.value = ratio, .low = ratio / spread, .high = ratio * spread};
    }
    double size = fmax(ratio, 1 / ratio);
    // Unless the user says so, a change within the wide tolerance of another tool still counts.
    bool within = size * spread <= limit && (!foreign || judging->told);
    if (ratio / spread > limit && ratio / spread <= limit * judging->machine) {
        change.outcome = CHANGE_UNCLEAR;
        change.reason = REASON_ALL_SLOWER;
    } else if (size / spread > limit) {
        change.outcome = ratio > 1 ? CHANGE_REGRESSED : CHANGE_IMPROVED;
    } else if (within || (foreign && size <= fmin(limit, 1 + DEFAULT_TOLERANCE))) {
        change.outcome = CHANGE_NONE;
    } else {
        change.outcome = CHANGE_UNCLEAR;
        change.reason = foreign && size <= limit ? REASON_WITHIN_DRIFT : REASON_NONE;
    }
    if (!isfinite(error) && !change.reason) {
        change.reason = foreign ? REASON_ONE_SAMPLE : REASON_TOO_FEW_ROUNDS;
    }
    return change;
}

static Count count_of(const Measure *measure) {
    return (Count){
        .value = measure->value.value, .slack = measure->slack, .iterations = measure->iterations};
}

static Change judge_count(const Judging *judging, ReadingPair pair, const Measure *old,
                          const Measure *new) {
    Change change =
        change_between(pair.new->label, new->name, new->unit, old->value.value, new->value.value);
    if (counts_differ(count_of(old), count_of(new))) {
        change_judge_count(&change, pair.old->counted && pair.new->counted);
    }
    if (!same_work(pair)) {
        change.reason = REASON_OTHER_WORK;
    } else if (change.outcome != CHANGE_NONE && judging->old->method != judging->new->method) {
        change.reason = REASON_OTHER_METHOD;
    } else if (!judging->new->run && !text_equal(pair.old->group->build, pair.new->group->build)) {
        // The runtime's own libraries make most of the allocations.
        change.reason = REASON_OTHER_BUILD;
    } else {
        return change;
    }
    change.outcome = CHANGE_NOT_COMPARABLE;
    return change;
}

static Change judge_failure(ReadingPair pair) {
    Change change = change_of_failure(pair.new->label, REASON_NONE, NULL);
    if (!pair.new->failure) {
        change.outcome = CHANGE_IMPROVED;
        change.reason = REASON_WORKS_NOW;
    } else if (pair.old && pair.old->failure) {
        change.outcome = CHANGE_NOT_COMPARABLE;
        change.reason = REASON_FAILED_BEFORE_TOO;
    } else {
        change.remark = pair.new->failure;
    }
    return change;
}

static void judge_pair(const Judging *judging, ReadingPair pair, Comparison *found) {
    if (pair.new && (pair.new->failure || (pair.old && pair.old->failure))) {
        LIST_PUSH(found->changes, judge_failure(pair));
    } else if (pair.old && pair.new) {
        if (both_timed(pair)) {
            LIST_PUSH(found->changes, judge_time(judging, pair));
        }
        Measures before = reading_measures(pair.old);
        Measures after = reading_measures(pair.new);
        FOR_EACH (new, after) {
            const Measure *old = LIST_FIND(each, before, text_equal(each->name, new->name));
            if (old && old->tracked && new->tracked) {
                LIST_PUSH(found->changes, judge_count(judging, pair, old, new));
            }
        }
    }
}

Comparison compare_records(const Record *old, const Record *new, double tolerance) {
    ReadingPairs pairs = readings_paired(old, new);
    double usual = new->run ? DEFAULT_TOLERANCE : STORED_TIME_TOLERANCE;
    Judging judging = {.old = old,
                       .new = new,
                       .tolerance = isnan(tolerance) ? usual : tolerance,
                       .told = !isnan(tolerance),
                       .margin = time_margin(pairs)};
    judging.machine = machine_slowdown(&judging, pairs);
    Comparison found = {.tolerance = judging.tolerance, .status = STATUS_CANNOT_TELL};
    FOR_EACH (pair, pairs) {
        judge_pair(&judging, *pair, &found);
    }
    size_t compared =
        LIST_FILTER(change, found.changes, change->outcome != CHANGE_NOT_COMPARABLE).count;
    size_t unclear = LIST_FILTER(change, found.changes, change->outcome == CHANGE_UNCLEAR).count;
    if (LIST_FIND(change, found.changes, change->outcome == CHANGE_REGRESSED)) {
        found.status = STATUS_FINDING;
    } else if (compared > 0 && 4 * unclear <= found.changes.count && old->complete &&
               new->complete &&
               !LIST_FIND(change, found.changes, change->reason == REASON_ALL_SLOWER)) {
        found.status = STATUS_OK;
    }
    return found;
}
