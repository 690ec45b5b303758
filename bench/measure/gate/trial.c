#include "measure/gate/trial.h"

#include <math.h>

#include "base/progress.h"

// A small gate has few other cases to borrow time from, and none to outvote an unclear one.
static const double MIN_GATE_SECONDS = 25;

bool trial_has_failed(const Trial *trial) {
    return trial->sides[SIDE_OLD].failure || trial->sides[SIDE_NEW].failure;
}

bool trial_waits(const Trial *trial) {
    return trial->waiting_rounds > 2;
}

bool side_check(Side *side, const Outcome *outcome) {
    if (!outcome->ok) {
        side->failure = text_format("its program %s%s", outcome_describe(outcome),
                                    outcome->timed_out ? " (--timeout allows longer)" : "");
        side->output = outcome_last_lines(outcome);
    }
    return outcome->ok;
}

static Samplers samplers_of(Trials trials) {
    Samplers samplers = {0};
    FOR_EACH (trial, trials) {
        if (trial->sampler.play && !trial_has_failed(trial)) {
            LIST_PUSH(samplers, &trial->sampler);
        }
    }
    return samplers;
}

static double shares_of(Samplers samplers) {
    double seconds = 0;
    FOR_EACH (sampler, samplers) {
        seconds += (*sampler)->seconds;
    }
    return seconds;
}

void trials_time(Trials part, Trials whole, double limit, bool shows_progress) {
    Samplers samplers = samplers_of(part);
    Samplers suite = samplers_of(whole);
    if (samplers.count == 0) {
        return;
    }
    double for_all = limit > 0 ? limit : fmax(shares_of(suite), MIN_GATE_SECONDS);
    TrialRules rules = {.seconds = for_all * shares_of(samplers) / shares_of(suite),
                        .suite = suite.count,
                        .on_progress = shows_progress ? progress_update : NULL};
    if (shows_progress) {
        progress_stage("timing old against new", rules.seconds, 0);
    }
    trials_decide(samplers, rules);
}

Changes trial_changes(const Trial *trial) {
    if (!trial_has_failed(trial)) {
        return trial->sampler.changes;
    }
    const Side *old = &trial->sides[SIDE_OLD];
    const Side *new = &trial->sides[SIDE_NEW];
    bool regressed = new->failure && !(trial->optional && old->failure);
    Change change = change_of_failure(trial->sampler.label, REASON_NEW_FAILS,
                                      new->failure ? new->failure : old->failure);
    change.output = new->failure ? new->output : old->output;
    if (!regressed) {
        change.outcome = CHANGE_NOT_COMPARABLE;
        change.reason = new->failure ? REASON_BOTH_FAIL : REASON_OLD_FAILS;
    }
    // Unlike a case that the gate adds for a pool, this is one that the user wants timed.
    if (change.reason == REASON_BOTH_FAIL && !new->strategy) {
        change.outcome = CHANGE_UNCLEAR;
        change.bars_passing = true;
    }
    Changes changes = {0};
    LIST_PUSH(changes, change);
    return changes;
}
