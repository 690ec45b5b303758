#include "analysis/trials.h"

#include <math.h>

#include "analysis/looks.h"
#include "analysis/statistics.h"

// The rest of the time is kept for confirming.
static const double FIRST_STAGE_SHARE = 0.7;
// The fewest for an interval; and, for a gross slowdown, to suspect it and to confirm it.
enum { MIN_ROUNDS = 6, GROSS_ROUNDS = 2, GROSS_CONFIRMING_ROUNDS = 3 };
// A side that is this many times over the tolerance in every round needs no interval. Once that is
// confirmed, the other cases get only a little longer.
static const double GROSS_FACTOR = 2, WRAP_UP_SECONDS = 5;
// One frame or one load varies far more than a whole game does, and nobody feels less than this.
static const double STALL_TOLERANCE = 0.25, MIN_STALL_NS = 1e6;

// A few slow rounds that add more than this to the whole are not put down to the machine.
static const double MAX_HIDDEN_COST = 0.25;

static const char *const TIMING_NAMES[TIMING_COUNT] = {"time", "worst frame", "load time"};

// One case in its current stage.
typedef struct {
    Sampler *sampler;
    Samples ns[SIDE_COUNT][TIMING_COUNT];
    size_t rounds, layout;
    double seconds, alpha;
    bool confirming, done;
    Change first[TIMING_COUNT]; // what the first stage found
} Record;

static double tolerance_of(const Record *record, Timing timing) {
    double stall = fmax(STALL_TOLERANCE, MIN_STALL_NS / median(record->ns[SIDE_OLD][timing]));
    return fmax(record->sampler->tolerance, timing == TIMING_TIME ? 0 : stall);
}

static double round_ratio(const Record *record, Timing timing, size_t round) {
    return record->ns[SIDE_NEW][timing].items[round] / record->ns[SIDE_OLD][timing].items[round];
}

// How many times over its tolerance the new side was, in its best round.
static double least_excess(const Record *record, Timing timing) {
    double least = NAN;
    // After one round, a stall can't yet be told from an interrupt.
    size_t first = timing == TIMING_WORST_FRAME && !record->confirming && record->rounds > 1;
    for (size_t round = first; round < record->ns[SIDE_OLD][timing].count; ++round) {
        least = fmin(least, round_ratio(record, timing, round));
    }
    return least / (1 + tolerance_of(record, timing));
}

static bool always_exceeds(const Record *record, double factor) {
    bool exceeds = false;
    for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
        exceeds = exceeds || least_excess(record, timing) > factor;
    }
    return exceeds;
}

static bool is_long_enough_if_gross(const Record *record) {
    return record->rounds >= (record->confirming ? GROSS_CONFIRMING_ROUNDS : GROSS_ROUNDS);
}

// Of all rounds together, with none trimmed.
static Interval ratio_of_sums(Samples new, Samples old, double alpha) {
    double ratio = mean(new) / mean(old);
    Samples residuals = LIST_MAP(Samples, ns, new, *ns - ratio * old.items[ns - new.items]);
    double count = (double)old.count;
    double error = sqrt(squares_about_mean(residuals) / (count - 1) / count) / mean(old);
    double margin = student_t_critical(alpha, old.count - 1) * error;
    memory_free(residuals.items);
    return (Interval){.value = ratio, .low = fmax(ratio - margin, 0), .high = ratio + margin};
}

// An alarm anywhere fails the gate, so it takes an interval that holds for the whole suite. Only a
// case's own error can hide its slowdown, so a plain interval clears it, if it is narrow.
static Change judge(const Record *record, Timing timing) {
    Samples old = record->ns[SIDE_OLD][timing];
    Samples new = record->ns[SIDE_NEW][timing];
    Interval ratio = stratified_ratio(new, old, TRIAL_LAYOUTS, PLAIN_ALPHA);
    double old_ns = trimmed_geomean(old, PLAIN_ALPHA).value;
    Change change = change_between(record->sampler->label, TIMING_NAMES[timing], UNIT_NANOSECONDS,
                                   old_ns, old_ns * ratio.value);
    change.tolerance = tolerance_of(record, timing);
    change.outcome = CHANGE_UNCLEAR;
    bool gross = is_long_enough_if_gross(record) && least_excess(record, timing) > GROSS_FACTOR;
    if (!gross && old.count < MIN_ROUNDS) {
        change.reason = REASON_TOO_FEW_ROUNDS;
        change.bars_passing = true;
        return change;
    }
    change.ratio = ratio;
    if (gross) {
        // So few rounds make a useless interval; their range says more.
        change.ratio.low = change.ratio.high = ratio.value;
        for (size_t round = 0; round < old.count; ++round) {
            change.ratio.low = fmin(change.ratio.low, round_ratio(record, timing, round));
            change.ratio.high = fmax(change.ratio.high, round_ratio(record, timing, round));
        }
        change.outcome = CHANGE_REGRESSED;
        return change;
    }
    Interval strict = stratified_ratio(new, old, TRIAL_LAYOUTS, record->alpha);
    // A trimmed mean would hide a cost that falls in a few rounds.
    bool is_hidden = record->sampler->has_rare_costs &&
                     verdict_of(strict, change.tolerance, 1) != VERDICT_SLOWER &&
                     mean(new) / mean(old) > fmax(ratio.value, 1) * (1 + change.tolerance);
    if (is_hidden) {
        change.ratio = ratio = ratio_of_sums(new, old, PLAIN_ALPHA);
        change.old_value = mean(old);
        change.new_value = mean(new);
        strict = ratio_of_sums(new, old, record->alpha);
    }
    bool is_narrow = ratio.high / ratio.value <= 1 + 2 * change.tolerance;
    Verdict verdict = verdict_of(strict, change.tolerance, 1);
    if (verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER) {
        change.outcome = verdict == VERDICT_SLOWER ? CHANGE_REGRESSED : CHANGE_IMPROVED;
    } else if ((is_narrow ? ratio : strict).high <= 1 + change.tolerance) {
        change.outcome = CHANGE_NONE;
    }
    change.bars_passing = ratio.low > 1 + change.tolerance ||
                          (is_hidden && ratio.value > 1 + change.tolerance + MAX_HIDDEN_COST);
    if (timing == TIMING_TIME) {
        change.resolution = (1 + change.tolerance) * ratio.high / ratio.value - 1;
    }
    return change;
}

static bool is_measured(const Record *record, Timing timing) {
    return timing == TIMING_TIME || record->ns[SIDE_OLD][timing].count > 0;
}

// A case may be cleared whenever all layouts have played, but is suspected only at the planned
// looks.
static bool is_settled(const Record *record) {
    if (is_long_enough_if_gross(record) && always_exceeds(record, GROSS_FACTOR)) {
        return true;
    }
    if (record->rounds % TRIAL_LAYOUTS != 0 && !is_look(record->rounds)) {
        return false;
    }
    bool cleared = record->seconds >= record->sampler->min_seconds;
    for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
        if (is_measured(record, timing)) {
            Change so_far = judge(record, timing);
            if (so_far.outcome == CHANGE_REGRESSED && is_look(record->rounds)) {
                return true;
            }
            cleared =
                cleared && (so_far.outcome == CHANGE_NONE || so_far.outcome == CHANGE_IMPROVED);
        }
    }
    return cleared || record->rounds >= MAX_ROUNDS;
}

// Both stages must find a timing over its tolerance.
static Change confirmed(Change first, Change fresh) {
    if (fresh.outcome == CHANGE_REGRESSED && first.ratio.value > 1 + first.tolerance) {
        fresh.reason = REASON_CONFIRMED;
    } else if (fresh.outcome == CHANGE_REGRESSED) {
        fresh.outcome = CHANGE_UNCLEAR;
    } else if (first.outcome == CHANGE_REGRESSED) {
        fresh.reason = fresh.reason ? fresh.reason : REASON_NOT_CONFIRMED;
        fresh.bars_passing |= first.ratio.low > 1 + first.tolerance;
    }
    return fresh;
}

// Returns whether a regression is confirmed.
static bool end_stage(Record *record) {
    Record next = {.sampler = record->sampler,
                   .layout = record->layout,
                   .seconds = record->seconds,
                   .alpha = alpha_for_each(1),
                   .confirming = true};
    Change found[TIMING_COUNT];
    bool regressed = false;
    for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
        next.first[timing] = judge(record, timing);
        found[timing] = record->confirming ? confirmed(record->first[timing], next.first[timing])
                                           : next.first[timing];
        regressed = regressed || found[timing].outcome == CHANGE_REGRESSED;
    }
    if (regressed && !record->confirming) {
        *record = next;
        return false;
    }
    for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
        // A case stops at its first regression, which leaves its other timings half done.
        if (is_measured(record, timing) &&
            !(regressed && found[timing].outcome == CHANGE_UNCLEAR)) {
            LIST_PUSH(record->sampler->changes, found[timing]);
        }
    }
    record->sampler->rounds = record->rounds;
    record->done = true;
    return regressed;
}

static double play_round(Record *record) {
    TrialRound round = record->sampler->play(record->sampler, record->layout);
    record->layout = (record->layout + 1) % TRIAL_LAYOUTS;
    ++record->rounds;
    record->seconds += round.seconds;
    record->done = round.failed;
    for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
        if (round.ns[SIDE_OLD][timing] > 0 && round.ns[SIDE_NEW][timing] > 0) {
            LIST_PUSH(record->ns[SIDE_OLD][timing], round.ns[SIDE_OLD][timing]);
            LIST_PUSH(record->ns[SIDE_NEW][timing], round.ns[SIDE_NEW][timing]);
        }
    }
    return round.seconds;
}

// The open case that has used least of its share.
static Record *neediest(Record *records, size_t count) {
    Record *best = NULL;
    for (Record *record = records; record < records + count; ++record) {
        if (!record->done && (!best || record->seconds / record->sampler->seconds <
                                           best->seconds / best->sampler->seconds)) {
            best = record;
        }
    }
    return best;
}

// A slow side uses up the time itself, so the limit never cuts off a case that keeps losing.
static bool has_earned_overtime(const Record *record) {
    return record->rounds == 0 || (record->rounds < FIRST_LOOK && always_exceeds(record, 1));
}

void trials_decide(Samplers samplers, TrialRules rules) {
    Record *records = NEW(Record, samplers.count);
    double limit = rules.seconds;
    for (size_t i = 0; i < samplers.count; ++i) {
        records[i] = (Record){.sampler = samplers.items[i], .alpha = alpha_for_each(rules.suite)};
        samplers.items[i]->changes = (Changes){0};
        limit += rules.seconds > 0 ? 0 : samplers.items[i]->seconds;
    }
    double used = 0;
    double wrap_up = INFINITY;
    for (Record *record; (record = neediest(records, samplers.count));) {
        bool in_time = used < limit * (record->confirming ? 1 : FIRST_STAGE_SHARE);
        if (used < wrap_up && (in_time || has_earned_overtime(record))) {
            used += play_round(record);
            if (rules.on_progress) {
                rules.on_progress(fmin(used / limit, 1));
            }
            if (record->done || !is_settled(record)) {
                continue;
            }
        }
        if (end_stage(record) && always_exceeds(record, GROSS_FACTOR)) {
            wrap_up = fmin(wrap_up, used + WRAP_UP_SECONDS);
        }
    }
}

Status gate_status(Changes changes) {
    size_t timed[TIMING_COUNT] = {0};
    size_t unclear[TIMING_COUNT] = {0};
    bool can_tell = true;
    FOR_EACH (change, changes) {
        if (change->outcome == CHANGE_REGRESSED) {
            return STATUS_FINDING;
        }
        can_tell = can_tell && !(change->outcome == CHANGE_UNCLEAR && change->bars_passing);
        for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
            bool is_this = text_equal(change->measure, TIMING_NAMES[timing]);
            timed[timing] += is_this;
            unclear[timing] += is_this && change->outcome == CHANGE_UNCLEAR;
        }
    }
    for (Timing timing = 0; timing < TIMING_COUNT; ++timing) {
        can_tell = can_tell && unclear[timing] * 4 <= timed[timing];
    }
    return can_tell ? STATUS_OK : STATUS_CANNOT_TELL;
}
