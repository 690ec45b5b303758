#include "measure/gate/gate_plan.h"

#include <assert.h>
#include <math.h>

#include "engine/setup.h"
#include "measure/plan/registry.h"
#include "protocol/micro.h"

// This much of a call is about a cycle, which code layout alone can cost. A very large pool
// is at the mercy of page faults. Outside C, whole processes take turns, in few rounds.
static const double COARSE_TOLERANCE = 0.15;
static const double ADDED_SECONDS = 4;

static const struct {
    const char *scenario, *settings, *sweep;
} ADDED[] = {
    {.scenario = "crowd", .settings = "frames=12 turnover=2000", .sweep = "live=200000"},
    {.scenario = MICRO_SCENARIO, .settings = "live=250", .sweep = "pattern=alternate,random"}};

static bool selects_nothing(const Request *request) {
    return request->selection.scenarios.count + request->studies.count == 0 && !request->map &&
           !request->workload && !request->trace;
}

GatePlan gate_plan(Request request) {
    GatePlan plan = {.request = request};
    if (selects_nothing(&request)) {
        request.selection.scenarios = scenario_names(true);
    }
    if (request.pools.count + request.allocators.count > 0 &&
        request.selection.strategies.count == 0) {
        request.selection.strategies = TEXTS(BASELINE);
    }
    plan.plan = plan_make(&request);
    plan.selected_groups = plan.plan.run.groups.count;
    plan.selected_cells = LIST_FILTER(spec, plan.plan.specs, !spec->scenario).count;
    return plan;
}

static Plan added_plan(size_t index, double timeout) {
    Request request = {
        .selection = {.scenarios = TEXTS(ADDED[index].scenario), .strategies = TEXTS(BASELINE)},
        .shard = 1,
        .shard_count = 1,
        .timeout = timeout};
    TextList settings = text_split(ADDED[index].settings, " ");
    FOR_EACH (setting, settings) {
        setting_parse(*setting, &request.selection.settings, &(Error){0});
    }
    sweep_parse(ADDED[index].sweep, &request.selection.sweeps, &(Error){0});
    return plan_make(&request);
}

void gate_plan_add_cases(GatePlan *plan) {
    if (!selects_nothing(&plan->request) || plan->request.shard > 1) {
        return;
    }
    // A TypedPool is built only for the blocks that are listed.
    FOR_EACH (strategy, plan->plan.strategies) {
        for (uint32_t align = 8; align <= 16 && strategy->uses.count > 0; align *= 2) {
            LIST_PUSH(strategy->uses, (BlockUse){.scenario = align == 8 ? "crowd" : MICRO_SCENARIO,
                                                 .size = MICRO_USUAL_SIZE,
                                                 .align = align});
        }
    }
    for (size_t i = 0; i < COUNT_OF(ADDED); ++i) {
        Plan more = added_plan(i, plan->request.timeout);
        TextList names = {0};
        FOR_EACH (strategy, plan->plan.strategies) {
            if (!strategy->note.runtime && strategy_plays(strategy, ADDED[i].scenario)) {
                LIST_PUSH(names, strategy->note.name);
            }
        }
        FOR_EACH (group, more.run.groups) {
            FOR_EACH (name, names) {
                LIST_PUSH(group->cases, case_new(*name));
            }
            LIST_PUSH(plan->plan.run.groups, *group);
            LIST_PUSH(plan->plan.specs, more.specs.items[group - more.run.groups.items]);
        }
    }
}

static bool was_chosen(const GatePlan *plan, const Trial *trial, const char *key) {
    const CaseContext *context = &trial->group->context;
    if (param_find(STRATEGY_PARAMS, key) &&
        !text_list_has(trial->sides[SIDE_NEW].strategy->settings, key)) {
        return false;
    }
    if (trial->group >= plan->plan.run.groups.items + plan->selected_groups) {
        return text_list_has(TEXTS("live", "frames", "turnover"), key);
    }
    return context->study ? !text_starts_with(key, "input")
                          : params_text(plan->request.selection.settings, key) ||
                                params_text(context->swept, key);
}

static TextList selection_of(const GatePlan *plan, const Trial *trial) {
    const StrategyNote *note = &trial->sides[SIDE_NEW].strategy->note;
    TextList words = TEXTS(note->option ? note->option : text_format("--strategy %s", note->name));
    if (trial->cell) {
        LIST_PUSH(words, text_format("--scenario micro --set %s",
                                     text_join(params_pairs(trial->cell->params), " --set ")));
        return words;
    }
    assert(trial->group);
    LIST_PUSH(words, text_format("--scenario %s", group_game(trial->group)));
    if (trial->group->runtime && !text_equal(trial->group->runtime, "player")) {
        LIST_PUSH(words, text_format("--runtime %s", trial->group->runtime));
    }
    FOR_EACH (param, trial->group->params) {
        if (was_chosen(plan, trial, param->key)) {
            const char *setting = text_format("%s=%s", param->key, param->text);
            LIST_PUSH(words, text_format("--set %s", text_shell_quote(setting)));
        }
    }
    return words;
}

Trials gate_trials(const GatePlan *plan, const StrategyInfo *old, const StrategyInfo *new,
                   bool exact_tolerance) {
    const Run *run = &plan->plan.run;
    Trials all = pool_trials(&plan->plan, &plan->request, old, new);
    Trials trials = {0};
    FOR_EACH (trial, all) {
        bool added =
            (trial->cell ? trial->cell : trial->group) >= run->groups.items + plan->selected_groups;
        trial->optional |= added;
        bool coarse = added || (!exact_tolerance && (trial->cell || new->note.runtime));
        trial->sampler.tolerance = fmax(plan->request.tolerance, coarse ? COARSE_TOLERANCE : 0);
        if (added && trial->group) {
            trial->sampler.seconds = ADDED_SECONDS;
        }
        trial->selection = selection_of(plan, trial);
        if (old || !trial->optional) {
            LIST_PUSH(trials, *trial);
        }
    }
    return trials;
}
