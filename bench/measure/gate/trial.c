#include "measure/gate/trial.h"

#include <math.h>

#include "analysis/summary.h"
#include "base/progress.h"
#include "measure/build/programs.h"
#include "measure/execute/count.h"
#include "measure/execute/lockstep.h"
#include "protocol/clock.h"

static Side side_of(const Contender *contender) {
    Side side = {.player.contender = contender, .counts = case_new(contender->note.name)};
    for (unsigned i = 0; i < TRIAL_LAYOUTS; ++i) {
        side.layouts[i] = i;
    }
    return side;
}

Trial trial_make(const Group *group, const Match *match, const Contender *old,
                 const Contender *new) {
    return (Trial){.group = group, .match = match, .old = side_of(old), .new = side_of(new)};
}

const char *trial_label(const Trial *trial) {
    const Purpose *purpose = &trial->group->purpose;
    return text_format("%s%s/%s",
                       purpose->study ? text_format("%s/%s/", purpose->study, purpose->part) : "",
                       group_label(trial->group), trial->new.player.contender->note.name);
}

void trials_build(Trials trials, const bool *wanted, size_t first_layout, size_t layouts) {
    LIST_OF(Program) programs = {0};
    LIST_OF(const char **) paths = {0};
    FOR_EACH (trial, trials) {
        Side *sides[] = {&trial->new, &trial->old};
        for (size_t i = 0; i < 2 * layouts && (!wanted || wanted[trial - trials.items]); ++i) {
            Side *side = sides[i / layouts];
            size_t layout = first_layout + i % layouts;
            LIST_PUSH(programs, program_of_scenario(side->player.contender, trial->group->scenario,
                                                    side->layouts[layout]));
            LIST_PUSH(paths, &side->programs[layout]);
        }
    }
    programs_require(programs.items, programs.count);
    for (size_t i = 0; i < programs.count && i < paths.count; ++i) {
        *paths.items[i] = programs.items[i].path;
    }
}

static void count_side(const Trial *trial, Side *side, Digests expected, Case *counts) {
    side->player.program = side->programs[0];
    Counted counted = count_pass(trial->match, &side->player, expected, counts);
    counted_drop(&counted);
}

static Digests baseline_digests(const Trial *trial, const Contender *baseline) {
    Program program = program_of_scenario(baseline, trial->group->scenario, 0);
    programs_require(&program, 1);
    Player player = {.contender = baseline, .program = program.path};
    Counted counted = count_pass(trial->match, &player, (Digests){0}, &(Case){0});
    if (player.failure) {
        die(STATUS_CANNOT_TELL, "cannot measure %s: with " BASELINE ", %s",
            group_label(trial->group), player.failure);
    }
    memory_drop(counted.frames.items);
    return counted.digests;
}

void trials_count(Trials trials, const Contender *baseline) {
    Digests expected = {0};
    FOR_EACH (trial, trials) {
        if (trial == trials.items || trial->group != trial[-1].group) {
            memory_drop(expected.items);
            expected = baseline_digests(trial, baseline);
        }
        count_side(trial, &trial->old, expected, &trial->old.counts);
        count_side(trial, &trial->new, expected, &trial->new.counts);
        progress_update((double)(trial - trials.items) / (double)trials.count);
    }
    memory_drop(expected.items);
}

Case side_count_again(const Trial *trial, Side *side) {
    Case counts = case_new(side->counts.strategy);
    count_side(trial, side, (Digests){0}, &counts);
    return counts;
}

typedef struct {
    Referee referee; // first, so that a pointer to it is a pointer to this
    Trials trials;
    bool with_progress;
    double stage_started, stage_seconds;
} LockstepReferee;

static void prepare_stage(Referee *referee, const bool *playing, size_t first_layout,
                          double seconds) {
    LockstepReferee *self = (LockstepReferee *)referee;
    trials_build(self->trials, playing, first_layout, STAGE_LAYOUTS);
    if (self->with_progress) {
        progress_stage(first_layout == 0 ? "timing old against new" : "confirming in a fresh run",
                       seconds, 0);
    }
    self->stage_started = clock_seconds();
    self->stage_seconds = seconds;
}

static TrialRound play_round(Referee *referee, size_t index, size_t layout) {
    LockstepReferee *self = (LockstepReferee *)referee;
    Trial *trial = &self->trials.items[index];
    Player players[] = {trial->old.player, trial->new.player};
    players[0].program = trial->old.programs[layout];
    players[1].program = trial->new.programs[layout];
    players[1].extra_work = trial->extra_work_per_ns * trial->last_ns;
    RoundResult results[COUNT_OF(players)] = {0};
    double started = clock_seconds();
    lockstep_round(trial->match, players, COUNT_OF(players),
                   (Samples){&trial->last_ns, trial->last_ns > 0}, results);
    trial->old.player = players[0];
    trial->new.player = players[1];
    trial->last_ns = results[0].total_ns;
    double now = clock_seconds();
    if (self->with_progress) {
        progress_update((now - self->stage_started) / self->stage_seconds);
    }
    return (TrialRound){players[0].failure ? NAN : results[0].total_ns,
                        players[1].failure ? NAN : results[1].total_ns, now - started};
}

TrialResult *trials_time(Trials trials, TrialRules rules, bool with_progress) {
    LockstepReferee self = {.referee = {prepare_stage, play_round},
                            .trials = trials,

                            .with_progress = with_progress};
    return trials_decide(&self.referee, trials.count, rules);
}
