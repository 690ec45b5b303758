#include "measure/gate/gate.h"

#include <math.h>

#include "analysis/looks.h"
#include "base/progress.h"
#include "measure/check/conformance.h"
#include "measure/gate/exact.h"
#include "measure/gate/instructions.h"
#include "measure/gate/reproduce.h"
#include "measure/plan/registry.h"

static const double TRIAL_SECONDS = 9, QUICK_TRIAL_SECONDS = 2.25;

typedef struct {
    const Gate *gate;
    Plan plan;
    const char *commit;
    Comparison found;
} Gating;

Plan gate_plan(Request request) {
    Selection *selection = &request.selection;
    if (request.allocators.count > 0) {
        die(STATUS_BAD_INPUT, "--allocator: a gate compiles pools; use run and compare");
    }
    if (text_list_has(selection->scenarios, MICRO_SCENARIO)) {
        die(STATUS_BAD_INPUT, "--scenario micro: a gate needs frames to play in lockstep; use "
                              "--scenario crowd, or run and compare");
    }
    if (selection->scenarios.count + request.studies.count == 0 && !request.map &&
        !request.workload && !request.trace) {
        selection->scenarios = scenario_names(true);
    }
    if (request.pools.count > 0 && selection->strategies.count == 0) {
        selection->strategies = TEXTS(BASELINE);
    }
    return plan_make(&request);
}

double gate_seconds(const Request *request, Trials trials) {
    double seconds = 0;
    FOR_EACH (trial, trials) {
        // A heavy game needs the time for a first look and its confirmation, on both sides.
        seconds += fmax(request->quick ? QUICK_TRIAL_SECONDS : TRIAL_SECONDS,
                        trial->spec->cost.seconds * 4 * FIRST_LOOK);
    }
    return request->time_limit > 0 ? request->time_limit : seconds;
}

// The user's pools, if there are any; else the strategies named, or those of a default run.
static StrategyList gated_strategies(const Gating *gating) {
    const Request *request = &gating->gate->request;
    TextList named = request->selection.strategies;
    bool every = named.count == 0 || text_list_has(named, "all");
    StrategyList gated = {0};
    FOR_EACH (strategy, gating->plan.strategies) {
        if (request->pools.count > 0
                ? strategy->is_users
                : !strategy->preload && (every || text_list_has(named, strategy->note.name))) {
            LIST_PUSH(gated, *strategy);
        }
    }
    if (gated.count == 0) {
        die(STATUS_BAD_INPUT, "--strategy: nothing to gate; name a pool that plays here");
    }
    if (gating->gate->base.file && gated.count > 1) {
        die(STATUS_BAD_INPUT, "--base FILE stands against one pool: give one --pool FILE");
    }
    return gated;
}

static void add_failure(Gating *gating, const char *label, ChangeReason reason, const char *why) {
    Change change = change_between(label, "failure", UNIT_COUNT, NAN, NAN);
    change.outcome = reason == REASON_OLD_FAILS ? CHANGE_NOT_COMPARABLE : CHANGE_REGRESSED;
    change.reason = reason;
    change.remark = why;
    LIST_PUSH(gating->found.changes, change);
}

static bool keeps_contract(Gating *gating, const StrategyInfo *strategy) {
    const char *fault = strategy->is_users ? conformance_check(strategy).fault : NULL;
    if (fault) {
        add_failure(gating, strategy->note.name, REASON_BREAKS_CONTRACT, fault);
        LIST_LAST(gating->found.changes)->reproduce =
            text_format("poolbench check %s", strategy->note.option);
    }
    return !fault;
}

static Trials make_trials(Gating *gating) {
    const Gate *gate = gating->gate;
    StrategyList gated = gated_strategies(gating);
    const StrategyInfo **olds = NEW(const StrategyInfo *, gated.count);
    for (size_t i = 0; i < gated.count; ++i) {
        const StrategyInfo *new = &gated.items[i];
        olds[i] = base_strategy(gate->base, &gate->request, new, &gating->commit);
        if (!olds[i]) {
            LIST_PUSH(gating->found.gate_notes[NOTE_NEW], new->note.name);
        }
        olds[i] = olds[i] && keeps_contract(gating, new) ? olds[i] : NULL;
    }
    Trials trials = {0};
    for (size_t at = 0; at < gating->plan.run.groups.count; ++at) {
        const Group *group = &gating->plan.run.groups.items[at];
        for (size_t i = 0; i < gated.count; ++i) {
            if (olds[i] && group_case(group, gated.items[i].note.name)) {
                LIST_PUSH(trials, trial_make(group, &gating->plan.specs.items[at], olds[i],
                                             &gated.items[i]));
            }
        }
    }
    return trials;
}

// Returns whether both sides work.
static bool note_failures(Gating *gating, const Trial *trial) {
    const char *old = trial->old.worker.failure;
    const char *new = trial->new.worker.failure;
    if (new) {
        add_failure(gating, trial_label(trial), REASON_NONE, new);
    } else if (old) {
        add_failure(gating, trial_label(trial), REASON_OLD_FAILS, old);
    }
    return !old && !new;
}

static void add_time(Gating *gating, const Trial *trial, const TrialResult *result) {
    double frames = trial->spec->frames;
    Change change = change_between(trial_label(trial), "time", UNIT_NANOSECONDS,
                                   result->old_ns / frames, result->new_ns / frames);
    change.ratio = result->ratio;
    change.resolution = result->resolution;
    change.outcome = result->outcome;
    change.reason = result->reason;
    LIST_PUSH(gating->found.changes, change);
}

// `result` is null for a trial that was not timed.
static void judge_trial(Gating *gating, Trial *trial, const TrialResult *result) {
    const Gate *gate = gating->gate;
    Comparison *found = &gating->found;
    size_t first = found->changes.count;
    if (!trial->new.worker.failure) {
        budgets_judge(trial, gate->budgets, found);
    }
    if (note_failures(gating, trial) && result) {
        add_time(gating, trial, result);
        counts_judge(trial, found);
        if (gate->instructions) {
            LIST_PUSH(found->changes, instructions_judge(trial, found->tolerance));
        }
    }
    for (size_t i = first; i < found->changes.count; ++i) {
        if (found->changes.items[i].outcome == CHANGE_REGRESSED) {
            found->changes.items[i].reproduce = gate_reproduce(gate, trial, gating->commit);
        }
    }
}

static Status measure(Gating *gating, Trials all) {
    const Request *request = &gating->gate->request;
    trials_build(all, NULL, 0, STAGE_LAYOUTS);
    progress_stage("counting", 0.5 * (double)all.count, gate_seconds(request, all));
    trials_count(all, gating->plan.strategies.items);
    Trials working = {0};
    FOR_EACH (trial, all) {
        if (trial->old.worker.failure || trial->new.worker.failure) {
            judge_trial(gating, trial, NULL);
        } else {
            LIST_PUSH(working, *trial);
        }
    }
    TrialRules rules = {request->tolerance, gate_seconds(request, working), working.count};
    TrialResult *results = trials_time(working, rules, true);
    if (gating->gate->instructions) {
        progress_stage("counting instructions", 2 * (double)working.count, 0);
    }
    for (size_t i = 0; i < working.count; ++i) {
        judge_trial(gating, &working.items[i], &results[i]);
        progress_update((double)(i + 1) / (double)working.count);
    }
    return trials_status(results, working.count);
}

Comparison gate_run(const Gate *gate) {
    const Request *request = &gate->request;
    if (gate->instructions) {
        tool_require("valgrind", "valgrind");
    }
    Gating gating = {.gate = gate, .plan = gate_plan(*request)};
    Comparison *found = &gating.found;
    found->tolerance = request->tolerance;
    found->notes = gating.plan.run.notes;
    Trials trials = make_trials(&gating);
    found->old_name = gating.commit ? text_format("%s (%.12s)", gate->base.revision, gating.commit)
                                    : gate->base.file;
    found->new_name = request->pools.count > 0 ? text_join_and(request->pools) : "the working tree";
    if (gating.plan.run.micro.count + gating.plan.misuse.count > 0) {
        found->gate_notes[NOTE_STUDY_PARTS] = request->studies;
    }
    found->status = measure(&gating, trials);
    progress_clear();
    FOR_EACH (change, found->changes) {
        found->status = change->outcome == CHANGE_REGRESSED ? STATUS_FINDING : found->status;
    }
    return *found;
}
