#include "measure/gate/trial.h"

#include <math.h>

#include "base/progress.h"

// A small gate has few other cases to borrow time from, and none to outvote an unclear one.
static const double MIN_GATE_SECONDS = 25;

bool trial_has_failed(const Trial *trial) {
    return trial->sides[SIDE_OLD].failure || trial->sides[SIDE_NEW].failure;
}

bool side_check(Side *side, const Outcome *outcome) {
    if (!outcome->ok) {
        side->failure = text_format("its program %s%s", outcome_describe(outcome),
                                    outcome->timed_out ? " (--timeout allows longer)" : "");
        side->output = outcome_last_lines(outcome);
    }
    return outcome->ok;
}

void trials_time(Trials trials, double seconds) {
    Samplers samplers = {0};
    double shares = 0;
    FOR_EACH (trial, trials) {
        if (trial->sampler.play && !trial_has_failed(trial)) {
            LIST_PUSH(samplers, &trial->sampler);
            shares += trial->sampler.seconds;
        }
    }
    seconds = seconds > 0 ? seconds : fmax(shares, MIN_GATE_SECONDS);
    if (samplers.count > 0) {
        progress_stage("timing old against new", seconds, 0);
    }
    trials_decide(
        samplers,
        (TrialRules){.seconds = seconds, .suite = samplers.count, .on_progress = progress_update});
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
    Changes changes = {0};
    LIST_PUSH(changes, change);
    return changes;
}
