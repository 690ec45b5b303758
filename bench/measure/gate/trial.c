#include "measure/gate/trial.h"

#include <math.h>

#include "analysis/summary.h"
#include "base/progress.h"
#include "measure/build/programs.h"
#include "measure/execute/count.h"
#include "measure/execute/round.h"
#include "protocol/clock.h"

static Side side_of(const RunSpec *spec, const StrategyInfo *strategy) {
    Side side = {.worker = {.spec = spec, .strategy = strategy},
                 .counts = case_new(strategy->note.name)};
    for (unsigned i = 0; i < TRIAL_LAYOUTS; ++i) {
        side.layouts[i] = i;
    }
    return side;
}

Trial trial_make(const Group *group, const RunSpec *spec, const StrategyInfo *old,
                 const StrategyInfo *new) {
    return (Trial){
        .group = group, .spec = spec, .old = side_of(spec, old), .new = side_of(spec, new)};
}

const char *trial_label(const Trial *trial) {
    const CaseContext *context = &trial->group->context;
    return text_format("%s%s/%s",
                       context->study ? text_format("%s/%s/", context->study, context->part) : "",
                       group_label(trial->group), trial->new.worker.strategy->note.name);
}

void trials_build(Trials trials, const bool *wanted, size_t first_layout, size_t layouts) {
    LIST_OF(Program) programs = {0};
    LIST_OF(const char **) paths = {0};
    FOR_EACH (trial, trials) {
        Side *sides[] = {&trial->new, &trial->old};
        for (size_t i = 0; i < 2 * layouts && (!wanted || wanted[trial - trials.items]); ++i) {
            Side *side = sides[i / layouts];
            size_t layout = first_layout + i % layouts;
            LIST_PUSH(programs, program_of_scenario(side->worker.strategy, trial->group->scenario,
                                                    side->layouts[layout]));
            LIST_PUSH(paths, &side->programs[layout]);
        }
    }
    programs_require(programs.items, programs.count);
    for (size_t i = 0; i < programs.count && i < paths.count; ++i) {
        *paths.items[i] = programs.items[i].path;
    }
}

static void count_side(Side *side, Digests expected, Case *counts) {
    side->worker.program = side->programs[0];
    Counted counted = count_worker(&side->worker, expected, counts);
    counted_free(&counted);
}

static Digests baseline_digests(const Trial *trial, const StrategyInfo *baseline) {
    Program program = program_of_scenario(baseline, trial->group->scenario, 0);
    programs_require(&program, 1);
    Worker worker = {.spec = trial->spec, .strategy = baseline, .program = program.path};
    Counted counted = count_worker(&worker, (Digests){0}, &(Case){0});
    if (worker.failure) {
        die(STATUS_CANNOT_TELL, "cannot measure %s: with " BASELINE ", %s",
            group_label(trial->group), worker.failure);
    }
    memory_free(counted.frames.items);
    return counted.digests;
}

void trials_count(Trials trials, const StrategyInfo *baseline) {
    Digests expected = {0};
    FOR_EACH (trial, trials) {
        if (trial == trials.items || trial->group != trial[-1].group) {
            memory_free(expected.items);
            expected = baseline_digests(trial, baseline);
        }
        count_side(&trial->old, expected, &trial->old.counts);
        count_side(&trial->new, expected, &trial->new.counts);
        progress_update((double)(trial - trials.items) / (double)trials.count);
    }
    memory_free(expected.items);
}

Case side_count_again(Side *side) {
    Case counts = case_new(side->counts.strategy);
    count_side(side, (Digests){0}, &counts);
    return counts;
}

typedef struct {
    Sampler sampler; // first, so that a pointer to it is a pointer to this
    Trials trials;
    bool with_progress;
    double stage_started, stage_seconds;
} LockstepSampler;

static void prepare_stage(Sampler *sampler, const bool *playing, size_t first_layout,
                          double seconds) {
    LockstepSampler *self = (LockstepSampler *)sampler;
    trials_build(self->trials, playing, first_layout, STAGE_LAYOUTS);
    if (self->with_progress) {
        progress_stage(first_layout == 0 ? "timing old against new" : "confirming in a fresh run",
                       seconds, 0);
    }
    self->stage_started = clock_seconds();
    self->stage_seconds = seconds;
}

static TrialRound play_round(Sampler *sampler, size_t index, size_t layout) {
    LockstepSampler *self = (LockstepSampler *)sampler;
    Trial *trial = &self->trials.items[index];
    Worker workers[] = {trial->old.worker, trial->new.worker};
    workers[0].program = trial->old.programs[layout];
    workers[1].program = trial->new.programs[layout];
    workers[1].extra_work = trial->extra_work_per_ns * trial->last_ns;
    RoundResult results[COUNT_OF(workers)] = {0};
    double started = clock_seconds();
    round_play(workers, COUNT_OF(workers), (Samples){&trial->last_ns, trial->last_ns > 0}, results);
    trial->old.worker = workers[0];
    trial->new.worker = workers[1];
    trial->last_ns = results[0].total_ns;
    double now = clock_seconds();
    if (self->with_progress) {
        progress_update((now - self->stage_started) / self->stage_seconds);
    }
    return (TrialRound){workers[0].failure ? NAN : results[0].total_ns,
                        workers[1].failure ? NAN : results[1].total_ns, now - started};
}

TrialResult *trials_time(Trials trials, TrialRules rules, bool with_progress) {
    LockstepSampler self = {.sampler = {prepare_stage, play_round},
                            .trials = trials,

                            .with_progress = with_progress};
    return trials_decide(&self.sampler, trials.count, rules);
}
