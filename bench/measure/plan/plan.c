#include "measure/plan/plan.h"

#include "analysis/looks.h"
#include "measure/build/players.h"
#include "measure/build/stamp.h"
#include "measure/plan/allowance.h"
#include "measure/plan/costs.h"
#include "measure/plan/planner.h"

static const char *selection_fingerprint(const Plan *plan, const Request *request) {
    TextList parts = TEXTS(text_join(request->selection.strategies, ","));
    FOR_EACH (group, plan->run.groups) {
        LIST_PUSH(parts,
                  text_format("%s %g %s", group->scenario, group->fps, params_show(group->params)));
    }
    FOR_EACH (strategy, plan->strategies) {
        if (strategy->is_users) {
            LIST_PUSH(parts, strategy->note.name);
        }
    }
    return fingerprint(parts);
}

static bool is_in_shard(const CaseContext *context, const Request *request) {
    return (size_t)context->order % request->shard_count == request->shard - 1;
}

// Groups are dealt out whole, so that each comparison stays on one machine.
static void keep_shard(Plan *plan, const Request *request) {
    Run *run = &plan->run;
    plan->specs =
        LIST_FILTER(spec, plan->specs, is_in_shard(&plan_group(plan, spec)->context, request));
    run->groups = LIST_FILTER(group, run->groups, is_in_shard(&group->context, request));
    plan->misuse.count = request->shard == 1 ? plan->misuse.count : 0;
}

static void record_tapes(Plan *plan) {
    Run *run = &plan->run;
    FOR_EACH (spec, plan->specs) {
        Group *group = plan_group(plan, spec);
        if (!spec->runtime) {
            continue;
        }
        if (!run_runtime(run, group->runtime)) {
            LIST_PUSH(run->runtimes, player_note(spec->runtime));
        }
        run_spec_record(spec);
        if (group->prewarmed) {
            *spec = run_spec_prewarmed(spec, spec->kinds);
            group->params = params_merged(group->params, spec->params);
        }
    }
}

static void state_costs(Plan *plan, const Request *request) {
    KindPointers kinds = {0};
    FOR_EACH (spec, plan->specs) {
        Group *group = plan_group(plan, spec);
        group->runtime_named = request->selection.runtimes.count + request->pools.count > 0;
        if (!group->context.study) {
            LIST_APPEND(kinds, LIST_MAP(KindPointers, kind, spec->kinds, kind));
        }
    }
    costs_apply(request->costs, kinds);
}

Plan plan_make(const Request *request) {
    Plan plan = {.run = {.quick = request->quick,
                         .tolerance = request->tolerance,
                         .shard = (double)request->shard,
                         .shard_count = (double)request->shard_count},
                 .timeout = request->timeout};
    plan_select(&plan, request);
    state_costs(&plan, request);
    plan.strategies = LIST_SORTED(strategy, plan.strategies, strategy->note.runtime != NULL);
    FOR_EACH (strategy, plan.strategies) {
        LIST_PUSH(plan.run.strategies, strategy->note);
    }
    share_out_alpha(&plan.run);
    plan.run.selection = selection_fingerprint(&plan, request);
    keep_shard(&plan, request);
    // Before recording too, which takes a while in a large sweep.
    allowance_check(&plan, request);
    record_tapes(&plan);
    allowance_check(&plan, request);
    allowance_fit(&plan, request->time_limit);
    return plan;
}

const StrategyInfo *plan_strategy(const Plan *plan, const Group *group, const char *name) {
    return strategy_find_in(plan->strategies, group->runtime, name);
}

Group *plan_group(const Plan *plan, const RunSpec *spec) {
    return &plan->run.groups.items[spec - plan->specs.items];
}
