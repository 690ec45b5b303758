#include "measure/gate/outside_trial.h"

#include <math.h>

#include "analysis/cross_check.h"
#include "analysis/looks.h"
#include "base/progress.h"
#include "measure/gate/benchmark.h"
#include "measure/gate/exact.h"

static const double TRIAL_SECONDS = 4.5, QUICK_SHARE = 0.25;
// A command has no longer form, so only many runs show what it does in a few of them.
static const double MIN_COMMAND_SECONDS = 3;

// The library exits with 0 after an error, and when its filter matches nothing.
static WorkTimes read_times(Trial *trial, SideId id, const Usage *usage) {
    Side *side = &trial->sides[id];
    const ForeignBenchmark *result = trial->benchmark ? benchmark_result(trial, id) : NULL;
    if (!side_check(side, &usage->outcome) || !trial->benchmark) {
        return (WorkTimes){.wall_ns = usage->wall_ns, .cpu_ns = usage->cpu_ns};
    }
    if (!result || result->failure) {
        side->failure = result ? result->failure : "its program ended without a result";
        side->output = outcome_last_lines(&usage->outcome);
        side->skipped = result && result->skipped;
        side->absent = !result;
        return (WorkTimes){0};
    }
    double wall_ns = figure_value(&result->wall);
    return (WorkTimes){.wall_ns = wall_ns,
                       .cpu_ns = foreign_cpu(result) ? figure_value(foreign_cpu(result)) : wall_ns};
}

static Launch launch_of(const Trial *trial, SideId id) {
    Launch launch = trial->sides[id].launch;
    launch.discard_output = true;
    return trial->benchmark ? benchmark_launch(trial, id, trial->full_length) : launch;
}

static TrialRound play(Sampler *sampler, size_t layout) {
    (void)layout;
    Trial *trial = (Trial *)sampler;
    TrialRound round = duet_round(
        trial, (Launch[]){launch_of(trial, SIDE_OLD), launch_of(trial, SIDE_NEW)}, read_times);
    trial->iteration_ns = round.ns[SIDE_OLD][TIMING_TIME];
    return round;
}

Trial outside_trial(const Launch launches[SIDE_COUNT], const char *label, const Request *request) {
    double share = request->quick ? QUICK_SHARE : 1;
    // A process's exit counts as one wait.
    return (Trial){.sampler = {.play = play,
                               .label = label,
                               .tolerance = request->tolerance,
                               .seconds = TRIAL_SECONDS * share,
                               .min_seconds = MIN_COMMAND_SECONDS * share,
                               .has_rare_costs = true},
                   .sides = {[SIDE_OLD] = {.launch = launches[SIDE_OLD], .usual_waits = 1},
                             [SIDE_NEW] = {.launch = launches[SIDE_NEW], .usual_waits = 1}},
                   .optional = true};
}

// Also makes room for a first look at such rounds, and for its confirmation.
static TrialRound play_and_allow(Trial *trial, bool full_length) {
    trial->full_length = full_length;
    TrialRound round = play(&trial->sampler, 0);
    trial->sampler.seconds = fmax(trial->sampler.seconds, round.seconds * 4 * FIRST_LOOK);
    return round;
}

static void check_at_full_length(Trial *trial, Trials whole, double limit) {
    Change *change = trial->sampler.changes.items;
    const Change sampled = *change;
    double sampled_ns = trial->iteration_ns;
    FullLength full = {0};
    Agreement agreement = AGREEMENT_OPEN;
    while (agreement == AGREEMENT_OPEN && !trial_has_failed(trial)) {
        TrialRound round = play_and_allow(trial, true);
        LIST_PUSH(full.ns[SIDE_OLD], round.ns[SIDE_OLD][TIMING_TIME]);
        LIST_PUSH(full.ns[SIDE_NEW], round.ns[SIDE_NEW][TIMING_TIME]);
        agreement = full_length_judge(change, trial->sampler.rounds, &full);
    }
    if (agreement == AGREEMENT_NO) {
        trials_time((Trials){.items = trial, .count = 1}, whole, limit, false);
    }
    trial->iteration_ns = sampled_ns;
    if (agreement == AGREEMENT_NO && !trial_has_failed(trial)) {
        change = trial->sampler.changes.items;
        change->reason = REASON_FULL_LENGTH;
        // Short samples alone must not clear what full-length rounds left in doubt.
        change->bars_passing |= change->ratio.value > 1 + change->tolerance;
        // Work is counted over a short sample, so it says nothing of what only a long one has.
        if (change->ratio.value <= sampled.ratio.value * (1 + sampled.tolerance)) {
            moved_code_excuse(trial);
        }
    }
}

void outside_trials_time(Trials part, Trials whole, double limit, bool shows_progress) {
    FOR_EACH (trial, part) {
        trial->sampler.min_seconds *= !trial->benchmark;
        if (trial->sampler.play && !trial_has_failed(trial)) {
            play_and_allow(trial, false);
        }
    }
    trials_time(part, whole, limit, shows_progress);
    if (shows_progress) {
        progress_stage("cross-checking the timings", 2 * (double)part.count, 0);
    }
    FOR_EACH (trial, part) {
        if (trial->sampler.changes.count > 0 && !trial_has_failed(trial)) {
            moved_code_excuse(trial);
            if (trial->benchmark) {
                check_at_full_length(trial, whole, limit);
            }
        }
        if (shows_progress) {
            progress_update((double)(trial - part.items) / (double)part.count);
        }
    }
}
