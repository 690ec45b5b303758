#include "measure/gate/pool_trial.h"

#include <math.h>

#include "analysis/looks.h"
#include "base/progress.h"
#include "measure/execute/count.h"
#include "measure/execute/micro.h"
#include "measure/gate/duet.h"
#include "measure/gate/isolation.h"

static const double GAME_SECONDS = 9, MICRO_SECONDS = 3, QUICK_SHARE = 0.25;
static const double MICRO_SAMPLE_SECONDS = 0.012;
// A pool that needs longer for one pass of an optional game was not made for that many objects.
static const double MAX_OPTIONAL_PASS_SECONDS = 3;

static void take_failure(Side *side, const Worker *worker) {
    if (worker->failure) {
        side->failure = worker->failure;
        side->output = worker->output;
    }
}

// A game in C repeats frame for frame, so a stall is in every round and an interrupt is not: each
// frame counts at its shortest so far. A collector's pauses move, so elsewhere any frame counts.
static double worst_frame_ns(const Trial *trial, Side *side, uint32_t *frame_ns) {
    const uint32_t *before = trial->group->runtime ? NULL : side->least_frame_ns;
    double worst = 0;
    for (uint32_t frame = 0; frame < side->workers->spec->frames; ++frame) {
        if (before && before[frame] < frame_ns[frame]) {
            frame_ns[frame] = before[frame];
        }
        worst = fmax(worst, frame_ns[frame]);
    }
    memory_free(side->least_frame_ns);
    side->least_frame_ns = frame_ns;
    return worst;
}

static TrialRound play_game(Sampler *sampler, size_t layout) {
    Trial *trial = (Trial *)sampler;
    Worker workers[SIDE_COUNT];
    RoundResult results[SIDE_COUNT];
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        workers[id] = trial->sides[id].workers[layout];
        results[id] = (RoundResult){.frame_ns = NEW(uint32_t, workers[id].spec->frames)};
    }
    workers[SIDE_NEW].extra_work = trial->extra_work;
    double started = seconds_now();
    round_play(workers, SIDE_COUNT,
               (Samples){.items = &trial->last_ns, .count = trial->last_ns > 0}, results);
    TrialRound round = {.seconds = seconds_now() - started};
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        take_failure(&trial->sides[id], &workers[id]);
        round.ns[id][TIMING_TIME] = results[id].total_ns / workers[id].spec->frames;
        round.ns[id][TIMING_LOAD] = results[id].reported.metrics[METRIC_LOAD];
        round.ns[id][TIMING_WORST_FRAME] =
            worst_frame_ns(trial, &trial->sides[id], results[id].frame_ns);
    }
    trial->last_ns = results[SIDE_OLD].total_ns;
    round.failed = trial_has_failed(trial);
    return round;
}

static WorkTimes read_cell(Trial *trial, SideId id, const Usage *usage) {
    Worker worker = trial->sides[id].workers[trial->layout];
    MicroSample sample = micro_sample_of(&worker, &usage->outcome);
    take_failure(&trial->sides[id], &worker);
    return (WorkTimes){.wall_ns = sample.wall_ns,
                       .cpu_ns = sample.cut_short ? sample.wall_ns : sample.cpu_ns};
}

static TrialRound play_cell(Sampler *sampler, size_t layout) {
    Trial *trial = (Trial *)sampler;
    Launch launches[SIDE_COUNT];
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        launches[id] = micro_launch(&trial->sides[id].workers[layout], MICRO_SAMPLE_SECONDS);
    }
    trial->layout = layout;
    return duet_round(trial, launches, read_cell);
}

static Trial trial_of(const char *label, const CaseContext *context, const RunSpec *spec,
                      const StrategyInfo *old, const StrategyInfo *new) {
    const char *study = context->study ? text_format("%s/%s/", context->study, context->part) : "";
    Trial trial = {.sampler.label = text_format("%s%s/%s", study, label, new->note.name),
                   .sides = {[SIDE_OLD].strategy = old, [SIDE_NEW].strategy = new}};
    FOR_EACH_SIDE(side, &trial) {
        side->counts = case_new(new->note.name);
        for (unsigned i = 0; i < TRIAL_LAYOUTS; ++i) {
            side->workers[i] = (Worker){.spec = spec, .strategy = side->strategy, .layout = i};
        }
    }
    return trial;
}

Trials pool_trials(const Plan *plan, const Request *request, const StrategyInfo *old,
                   const StrategyInfo *new) {
    Trials trials = {0};
    double share = request->quick ? QUICK_SHARE : 1;
    FOR_EACH (group, plan->run.groups) {
        const Case *item = group_case(group, new->note.name);
        // A game beyond the new pool's declared capacity has no case, but the old pool may have
        // fitted.
        bool dropped = !item && old && !group_is_micro(group) && new->uses.count > 0 &&
                       strategy_plays(new, group->scenario) &&
                       (new->thread_safe || !group->threaded);
        if (!(item || dropped) || !text_equal(group->runtime, new->note.runtime)) {
            continue;
        }
        const RunSpec *spec = &plan->specs.items[group - plan->run.groups.items];
        Trial trial = trial_of(group_label(group), &group->context, spec, old, new);
        trial.optional = dropped;
        trial.sides[SIDE_NEW].failure = item ? item->failure : NULL;
        if (spec->scenario) {
            trial.group = group;
            trial.sampler.play = old ? play_game : NULL;
            // A heavy game needs the time for a first look and its confirmation, on both sides.
            trial.sampler.seconds = fmax(GAME_SECONDS * share, spec->cost.seconds * 4 * FIRST_LOOK);
            LIST_PUSH(trials, trial);
        } else if (old) {
            trial.cell = group;
            trial.by_wall_time = group->threaded;
            trial.sampler.play = play_cell;
            trial.sampler.seconds = MICRO_SECONDS;
            LIST_PUSH(trials, trial);
        }
    }
    return trials;
}

// In every layout, if it is to be timed.
static void build_sides(Trials trials) {
    WorkerList workers = {0};
    FOR_EACH (trial, trials) {
        FOR_EACH_SIDE(side, trial) {
            size_t end = trial->sampler.play ? TRIAL_LAYOUTS : 1;
            for (size_t i = 0; i < end && side->strategy && !trial_has_failed(trial); ++i) {
                LIST_PUSH(workers, &side->workers[i]);
            }
        }
    }
    workers_build(workers);
}

static void count_side(Side *side, Digests expected, Case *counts) {
    Counted counted = count_worker(side->workers, expected, counts);
    counted_free(&counted);
    take_failure(side, side->workers);
    for (size_t i = 1; i < TRIAL_LAYOUTS; ++i) {
        side->workers[i].checksum = side->workers->checksum;
    }
}

static Digests baseline_digests(const Trial *trial, const Plan *plan) {
    Worker worker = {.spec = trial->sides[SIDE_NEW].workers->spec,
                     .strategy = plan_strategy(plan, trial->group, BASELINE)};
    workers_build((WorkerList){.items = &(Worker *){&worker}, .count = 1});
    Case counts = case_new(BASELINE);
    Counted counted = count_worker(&worker, (Digests){0}, &counts);
    if (worker.failure) {
        die(STATUS_CANNOT_TELL, "cannot measure %s: with " BASELINE ", %s",
            group_label(trial->group), worker.failure);
    }
    memory_free(counted.frames.items);
    return counted.digests;
}

static void count_watched(Gating *gating, Trial *trial, SideId id, Digests expected) {
    Side *side = &trial->sides[id];
    gating->revision =
        trial->sides[SIDE_OLD].revision ? trial->sides[SIDE_OLD].revision : gating->revision;
    Watch watch = side->strategy->is_users ? watch_start(gating, id) : (Watch){.events = -1};
    count_side(side, expected, &side->counts);
    watch_finish(gating, &watch, (TextList){0});
}

void trials_prepare(Gating *gating, Trials trials, const Plan *plan) {
    build_sides(trials);
    Digests *expected = NEW(Digests, plan->run.groups.count);
    progress_stage("counting", 0.5 * (double)trials.count, 0);
    FOR_EACH (trial, trials) {
        if (!trial->group || trial_has_failed(trial)) {
            continue;
        }
        Digests *digests = &expected[trial->group - plan->run.groups.items];
        *digests = digests->items ? *digests : baseline_digests(trial, plan);
        Side *old = &trial->sides[SIDE_OLD];
        double started = seconds_now();
        if (old->strategy) {
            count_watched(gating, trial, SIDE_OLD, *digests);
        }
        if (trial->optional && !old->failure &&
            seconds_now() - started > MAX_OPTIONAL_PASS_SECONDS) {
            old->failure = "it takes too long with this many objects";
        }
        if (!(trial->optional && old->failure)) {
            count_watched(gating, trial, SIDE_NEW, *digests);
        }
        progress_update((double)(trial - trials.items) / (double)trials.count);
    }
}

Case side_count_again(Side *side) {
    Case counts = case_new(side->counts.strategy);
    count_side(side, (Digests){0}, &counts);
    return counts;
}

RoundResult side_play_alone(Side *side, Samples earlier_ns, uint32_t *frame_ns) {
    RoundResult result = {.frame_ns = frame_ns};
    round_play(side->workers, 1, earlier_ns, &result);
    take_failure(side, side->workers);
    return result;
}
