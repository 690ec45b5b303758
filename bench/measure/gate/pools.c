// The gate of pools and allocators.
#include "base/files.h"
#include "measure/check/admission.h"
#include "measure/gate/base.h"
#include "measure/gate/gate_plan.h"
#include "measure/gate/isolation.h"

static const double MUCH_SLOWER = 2;

// The user's own, if there are any; else the strategies named, or those of a default run.
static bool is_gated(const Request *request, const StrategyInfo *strategy) {
    TextList named = request->selection.strategies;
    if (request->pools.count + request->allocators.count > 0) {
        return strategy->is_users;
    }
    return !strategy->preload && (named.count == 0 || text_list_has(named, "all") ||
                                  text_list_has(named, strategy->note.name));
}

static void check_usage(const Gate *gate, const Plan *plan) {
    TextList names = {0};
    FOR_EACH (strategy, plan->strategies) {
        if (is_gated(&gate->request, strategy)) {
            text_list_add_once(&names, strategy->note.name);
        }
    }
    if (names.count == 0) {
        die(STATUS_BAD_INPUT, "--strategy: nothing to gate; name a pool that plays here");
    }
    if (gate->base && names.count > 1) {
        die(STATUS_BAD_INPUT, "--base FILE stands against one pool: give one --pool FILE");
    }
    if (gate->budgets.count > 0 && plan->run.groups.count > 0 &&
        !LIST_FIND(spec, plan->specs, spec->scenario)) {
        die(STATUS_BAD_INPUT, "--budget limits the figures of a game, and micro plays none");
    }
}

// Each pool goes by the revisions of its own repository.
static void follow_to_repository(Gating *gating, const StrategyInfo *new) {
    if (!gating->revision || gating->gate->build || !new->is_users || new->preload ||
        revision_path(gating->revision, new->path)) {
        return;
    }
    Revision *revision = NEW(Revision, 1);
    *revision = revision_check_out(gating->gate->base_revision, path_folder(new->path));
    revision_link_ignored(revision);
    gating->revision = revision;
    gating->several_repositories = true;
    gating->found.old_name = gating->gate->base_revision;
}

static bool is_much_slower(const Trial *trial) {
    return LIST_FIND(change, trial->sampler.changes,
                     change->outcome == CHANGE_REGRESSED && text_equal(change->measure, "time") &&
                         change->ratio.value > MUCH_SLOWER);
}

// The added cases come last, because a pool that is much slower can need minutes for them.
static Trials play_trials(Gating *gating, Trials all, const Plan *plan) {
    double limit = gating->gate->request.time_limit;
    Trials selected = LIST_FILTER(trial, all, !trial->optional);
    Trials added = LIST_FILTER(trial, all, trial->optional);
    trials_prepare(gating, selected, plan);
    trials_time(selected, all, limit, true);
    if (LIST_FIND(trial, selected, is_much_slower(trial))) {
        gating->found.gate_notes[NOTE_NOT_PLAYED] =
            LIST_MAP(TextList, trial, added, trial->sampler.label);
        return selected;
    }
    if (added.count > 0) {
        trials_prepare(gating, added, plan);
        trials_time(added, all, limit, true);
    }
    return LIST_CONCAT(selected, added);
}

static const char *file_of(const StrategyInfo *strategy) {
    return strategy->preload ? strategy->preload : strategy->path;
}

static const StrategyInfo *new_side_of(const Gating *gating, const StrategyInfo *current) {
    Gating at_candidate = {.gate = gating->gate, .revision = gating->candidate};
    const StrategyInfo *new = gating->candidate ? base_strategy(&at_candidate, current) : current;
    if (!new) {
        die_of_build_failure(gating, SIDE_NEW, "it has no such pool", NULL);
    }
    return new;
}

// A candidate's pools are checked in place of the working tree's.
static void admit_new_side(const Gating *gating, Plan *plan) {
    if (!gating->candidate) {
        pools_admit(plan, gating->gate->request.waived);
        return;
    }
    StrategyList current = plan->strategies;
    plan->strategies =
        LIST_MAP(StrategyList, each, current, each->is_users ? *new_side_of(gating, each) : *each);
    pools_admit(plan, gating->gate->request.waived);
    for (size_t i = 0; i < current.count; ++i) {
        current.items[i].uses = plan->strategies.items[i].uses;
    }
    plan->strategies = current;
}

// The trials of one pool or allocator, with each side in its own tree.
static Trials trials_of(Gating *gating, const GatePlan *plan, const StrategyInfo *current) {
    const Gate *gate = gating->gate;
    const StrategyInfo *old = base_strategy(gating, current);
    const StrategyInfo *new = new_side_of(gating, current);
    if (gating->revision && !old) {
        text_list_add_once(&gating->found.gate_notes[NOTE_NEW], new->note.name);
    }
    Trials all = gate_trials(plan, old, new, params_text(gate->options, "--tolerance"));
    Trials trials = LIST_FILTER(trial, all, gating_wants(gating, trial->sampler.label));
    bool same = old && new->is_users &&sides_are_same(gating, file_of(old), file_of(new));
    FOR_EACH (trial, trials) {
        trial->same_program = same;
        trial->same_file = same && text_equal(file_of(old), file_of(new));
        if (old && gating->revision && new->is_users) {
            side_move(&trial->sides[SIDE_OLD], gating->revision, gate->request.scene);
        }
        if (gating->candidate) {
            side_move(&trial->sides[SIDE_NEW], gating->candidate, gate->request.scene);
        }
    }
    if (old && trials.count > 0 && !new->note.runtime) {
        sides_check_build(gating, trials.items);
    }
    return trials;
}

Trials pools_gate(Gating *gating) {
    const Gate *gate = gating->gate;
    GatePlan *plan = NEW(GatePlan, 1);
    *plan = gate_plan(gate->request);
    check_usage(gate, &plan->plan);
    if (gating->revision && !gate->build && gate->request.pools.count > 0) {
        revision_link_ignored(gating->candidate ? gating->candidate : gating->revision);
    }
    admit_new_side(gating, &plan->plan);
    gate_plan_add_cases(plan);
    LIST_APPEND(gating->found.notes, plan->plan.run.notes);
    if (plan->plan.misuse.count > 0) {
        gating->found.gate_notes[NOTE_STUDY_PARTS] = gate->request.studies;
    }
    Trials trials = {0};
    FOR_EACH (new, plan->plan.strategies) {
        if (!is_gated(&gate->request, new)) {
            continue;
        }
        follow_to_repository(gating, new);
        Trials more = trials_of(gating, plan, new);
        bool broken = false;
        FOR_EACH (trial, more) {
            broken = broken || trial->sides[SIDE_NEW].failure;
            if (!(broken && trial->optional)) {
                LIST_PUSH(trials, *trial);
            }
        }
        FOR_EACH (rule, new->note.waived) {
            text_list_add_once(&gating->found.gate_notes[NOTE_WAIVED], *rule);
        }
    }
    return play_trials(gating, trials, &plan->plan);
}
