#include "analysis/trials.h"

#include <math.h>

#include "analysis/looks.h"
#include "analysis/statistics.h"

// The rest of the time is kept for confirming.
static const double FIRST_STAGE_SHARE = 0.7;
// With fewer, some layout would speak for itself with a single round.
enum { MIN_ROUNDS = 2 * STAGE_LAYOUTS };

typedef struct {
    Samples old_ns, new_ns;
    double seconds;
    bool open;
} Record;

// The control: how far the builds of one layout stray from the ratio of all.
static double layout_control(const Record *record, double ratio, double alpha) {
    double furthest = 0;
    for (size_t layout = 0; layout < STAGE_LAYOUTS; ++layout) {
        Samples logarithms = {0};
        for (size_t i = layout; i < record->old_ns.count; i += STAGE_LAYOUTS) {
            LIST_PUSH(logarithms, log(record->new_ns.items[i] / record->old_ns.items[i]));
        }
        double centre =
            logarithms.count < 8 ? median(logarithms) : trimmed_mean(logarithms, alpha).value;
        furthest = fmax(furthest, fabs(centre - log(ratio)));
        memory_free(logarithms.items);
    }
    return exp(furthest);
}

static TrialResult judge(const Record *record, double tolerance, double alpha) {
    TrialResult result = {.outcome = CHANGE_UNCLEAR,
                          .ratio = paired_ratio(record->new_ns, record->old_ns, alpha),
                          .old_ns = trimmed_geomean(record->old_ns, alpha).value,
                          .resolution = NAN,
                          .rounds = record->old_ns.count};
    result.new_ns = result.old_ns * result.ratio.value;
    if (result.rounds < MIN_ROUNDS) {
        result.ratio.low = result.ratio.high = NAN;
        result.reason = REASON_TOO_FEW_ROUNDS;
        return result;
    }
    double control = layout_control(record, result.ratio.value, alpha);
    result.resolution = fmax(1 + tolerance, control) * result.ratio.high / result.ratio.value - 1;
    Verdict verdict = verdict_of(result.ratio, tolerance, control);
    if (verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER) {
        result.outcome = verdict == VERDICT_SLOWER ? CHANGE_REGRESSED : CHANGE_IMPROVED;
    } else if (result.ratio.high <= 1 + tolerance) {
        result.outcome = CHANGE_NONE;
    }
    return result;
}

// While there is time, only an interval wholly on one side of the tolerance ends a trial.
static bool is_settled(const Record *record, double tolerance, double alpha) {
    if (!is_look(record->old_ns.count)) {
        return false;
    }
    TrialResult so_far = judge(record, tolerance, alpha);
    return so_far.rounds >= MAX_ROUNDS || so_far.ratio.high <= 1 + tolerance ||
           (so_far.outcome == CHANGE_REGRESSED && so_far.ratio.low > 1 + tolerance);
}

// Every case first gets the rounds of an interval, and then an equal share of the time.
static Record *neediest(Record *records, size_t count) {
    Record *best = NULL;
    for (Record *record = records; record < records + count; ++record) {
        bool starved = record->old_ns.count < FIRST_LOOK;
        bool best_starved = best && best->old_ns.count < FIRST_LOOK;
        if (record->open &&
            (!best || (starved || best_starved ? record->old_ns.count < best->old_ns.count
                                               : record->seconds < best->seconds))) {
            best = record;
        }
    }
    return best;
}

// Replaces the results of those that are `playing`. Returns the seconds that it used.
static double play_stage(Sampler *sampler, const bool *playing, size_t count, size_t first_layout,
                         TrialRules rules, TrialResult *results) {
    double alpha = alpha_for_each(rules.suite);
    Record *records = NEW(Record, count);
    for (size_t i = 0; i < count; ++i) {
        records[i].open = playing[i];
    }
    if (sampler->prepare) {
        sampler->prepare(sampler, playing, first_layout, rules.seconds);
    }
    double used = 0;
    for (Record *record; used < rules.seconds && (record = neediest(records, count));) {
        TrialRound round = sampler->play(sampler, (size_t)(record - records),
                                         first_layout + record->old_ns.count % STAGE_LAYOUTS);
        used += round.seconds;
        record->seconds += round.seconds;
        record->open = round.old_ns > 0 && round.new_ns > 0;
        if (record->open) {
            LIST_PUSH(record->old_ns, round.old_ns);
            LIST_PUSH(record->new_ns, round.new_ns);
            record->open = !is_settled(record, rules.tolerance, alpha);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        results[i] = playing[i] ? judge(&records[i], rules.tolerance, alpha) : results[i];
    }
    return used;
}

TrialResult *trials_decide(Sampler *sampler, size_t count, TrialRules rules) {
    TrialResult *results = NEW(TrialResult, count);
    bool *playing = NEW(bool, count);
    for (size_t i = 0; i < count; ++i) {
        playing[i] = true;
    }
    TrialRules first = {rules.tolerance, rules.seconds * FIRST_STAGE_SHARE, rules.suite};
    double used = play_stage(sampler, playing, count, 0, first, results);

    TrialRules second = {rules.tolerance, rules.seconds - fmin(used, first.seconds), 0};
    for (size_t i = 0; i < count; ++i) {
        playing[i] = results[i].outcome == CHANGE_REGRESSED;
        second.suite += playing[i];
    }
    if (second.suite > 0) {
        play_stage(sampler, playing, count, STAGE_LAYOUTS, second, results);
    }
    for (size_t i = 0; i < count; ++i) {
        if (playing[i]) {
            results[i].reason =
                results[i].outcome == CHANGE_REGRESSED ? REASON_CONFIRMED : REASON_NOT_CONFIRMED;
        }
    }
    return results;
}

Status trials_status(const TrialResult *results, size_t count) {
    size_t unclear = 0;
    for (const TrialResult *result = results; result < results + count; ++result) {
        if (result->outcome == CHANGE_REGRESSED) {
            return STATUS_FINDING;
        }
        unclear += result->outcome == CHANGE_UNCLEAR;
    }
    return count == 0 || unclear * 4 > count ? STATUS_CANNOT_TELL : STATUS_OK;
}
