#include "measure/plan/plan.h"

#include "analysis/looks.h"
#include "engine/setup.h"
#include "formats/game/study.h"
#include "measure/build/stamp.h"
#include "measure/plan/allowance.h"
#include "measure/plan/expand.h"

static TextList checked_scenarios(TextList names, bool in_study, const char *origin) {
    TextList known = scenario_names(false);
    LIST_PUSH(known, MICRO_SCENARIO);
    TextList checked = {0};
    FOR_EACH (name, names) {
        if (!text_list_has(known, *name) && !(in_study && text_equal(*name, MISUSE_SCENARIO))) {
            die(STATUS_BAD_INPUT, "%s: unknown scenario '%s'; %s", origin, *name,
                text_suggest(*name, known));
        }
        text_list_add_once(&checked, *name);
    }
    return checked;
}

static TextList requested_scenarios(const Request *request) {
    TextList names =
        checked_scenarios(request->selection.scenarios, request->studies.count > 0, "--scenario");
    const char *inputs[][2] = {
        {request->map, "pathfinding"}, {request->workload, "workload"}, {request->trace, "trace"}};
    for (size_t i = 0; i < COUNT_OF(inputs); ++i) {
        if (inputs[i][0]) {
            text_list_add_once(&names, inputs[i][1]);
        }
    }
    return names;
}

static void check_key(const char *origin, const char *key, TextList keys) {
    if (text_list_has(keys, key)) {
        return;
    }
    TextList choices = {0};
    FOR_EACH (known, keys) {
        if (text_starts_with(*known, PREWARM_PREFIX) == text_starts_with(key, PREWARM_PREFIX)) {
            text_list_add_once(&choices, *known);
        }
    }
    const char *hint = text_suggest(key, choices);
    if (text_equal(key, "fps")) {
        hint = "use --fps";
    } else if (param_find(STRATEGY_PARAMS, key)) {
        hint = "no selected strategy reads it; see `poolbench list`";
    }
    die(STATUS_BAD_INPUT, "%s: '%s' is not a parameter of anything selected; %s", origin, key,
        hint);
}

static void check_keys(const Selection *selection, TextList keys) {
    const char *origin = selection->origin;
    FOR_EACH (setting, selection->settings) {
        check_key(origin ? origin : "--set", setting->key, keys);
    }
    FOR_EACH (sweep, selection->sweeps) {
        check_key(origin ? origin : "--sweep", sweep->key, keys);
        if (params_text(selection->settings, sweep->key)) {
            die(STATUS_BAD_INPUT, "%s: '%s' is both set and swept", origin ? origin : "--sweep",
                sweep->key);
        }
    }
    FOR_EACH (point, selection->points) {
        FOR_EACH (setting, point->params) {
            check_key(origin, setting->key, keys);
        }
    }
}

// The user's --scenario narrows a part; --strategy, --set and --sweep override it.
static Selection adjusted(Selection part, const Selection *user, TextList only) {
    TextList scenarios = checked_scenarios(
        part.scenarios.count ? part.scenarios : scenario_names(true), true, part.origin);
    part.scenarios = (TextList){0};
    FOR_EACH (name, scenarios) {
        if (only.count == 0 || text_list_has(only, *name)) {
            LIST_PUSH(part.scenarios, *name);
        }
    }
    part.strategies = user->strategies.count > 0 ? user->strategies : part.strategies;
    Sweeps sweeps = {0};
    FOR_EACH (sweep, part.sweeps) {
        Sweep kept = *sweep;
        FOR_EACH (other, user->sweeps) {
            kept = text_equal(other->key, sweep->key) ? *other : kept;
        }
        const char *fixed = params_text(user->settings, sweep->key);
        LIST_PUSH(sweeps, fixed ? (Sweep){.key = sweep->key, .values = TEXTS(fixed)} : kept);
    }
    part.sweeps = sweeps;
    Params settings = {0};
    FOR_EACH (setting, part.settings) {
        LIST_PUSH(settings, *setting);
    }
    FOR_EACH (setting, user->settings) {
        params_set(&settings, setting->key, setting->text);
    }
    part.settings = settings;
    return part;
}

static StudyFiles requested_studies(const Request *request) {
    StudyFiles known = studies_built_in(request->quick);
    TextList names = TEXTS("all");
    StudyFiles chosen = {0};
    FOR_EACH (file, known) {
        LIST_PUSH(names, file->study.name);
        if (text_list_has(request->studies, file->study.name) ||
            text_list_has(request->studies, "all")) {
            LIST_PUSH(chosen, *file);
        }
    }
    FOR_EACH (name, request->studies) {
        StudyFile file = {0};
        Error error = {0};
        if (text_list_has(names, *name)) {
            continue;
        }
        if (!text_ends_with(*name, ".ini")) {
            die(STATUS_BAD_INPUT, "--study: unknown study '%s'; %s", *name,
                text_suggest(*name, names));
        }
        if (!study_read(*name, request->quick, &file, &error)) {
            die(STATUS_BAD_INPUT, "%s", error.message);
        }
        FOR_EACH (other, chosen) {
            if (text_equal(other->study.name, file.study.name)) {
                die(STATUS_BAD_INPUT, "--study: two studies are named %s", file.study.name);
            }
        }
        LIST_PUSH(chosen, file);
    }
    return chosen;
}

static void add_studies(Plan *plan, Registry *registry, const Request *request) {
    const Selection *user = &request->selection;
    registry_choose(registry, user->strategies.count ? user->strategies : TEXTS(BASELINE),
                    "--strategy");
    StudyFiles files = requested_studies(request);
    TextList keys = {0};
    TextList swept = {0};
    FOR_EACH (file, files) {
        FOR_EACH (written, file->selections) {
            Selection part = adjusted(*written, user, requested_scenarios(request));
            TextList part_keys = plan_add_selection(plan, registry, request, &part);
            text_list_add_all(&keys, part_keys);
            FOR_EACH (sweep, part.sweeps) {
                LIST_PUSH(swept, sweep->key);
            }
            for (const ScenarioParam *param = STRATEGY_PARAMS; param->key; ++param) {
                LIST_PUSH(part_keys, param->key); // its strategy may be absent or left out
            }
            if (part.scenarios.count > 0) {
                check_keys(written, part_keys);
            }
        }
        LIST_PUSH(plan->run.studies, file->study);
    }
    if (plan->strategies.count == 0) {
        die(STATUS_BAD_INPUT, "--scenario: no part of the study plays that scenario");
    }
    check_keys(user, keys);
    FOR_EACH (sweep, user->sweeps) {
        if (!text_list_has(swept, sweep->key)) {
            die(STATUS_BAD_INPUT, "--sweep: the study does not sweep '%s'; %s", sweep->key,
                text_suggest(sweep->key, swept));
        }
    }
}

static void add_plain_selection(Plan *plan, Registry *registry, const Request *request) {
    Selection selection = request->selection;
    selection.scenarios = requested_scenarios(request);
    if (selection.scenarios.count == 0) {
        selection.scenarios = scenario_names(true);
        LIST_PUSH(selection.scenarios, MICRO_SCENARIO);
    }
    check_keys(&selection, plan_add_selection(plan, registry, request, &selection));
    FOR_EACH (name, selection.strategies) {
        const StrategyInfo *named = strategy_find(registry->all, *name);
        if (named && named->only && !text_list_has(selection.scenarios, named->only)) {
            LIST_PUSH(plan->run.notes,
                      text_format("%s plays only %s, so it has no rows.", *name, named->only));
        }
    }
}

// A study's frame loops are one family of comparisons, its micro cells another; so are those
// outside any study. Micro cells are looked at once.
static void share_out_alpha(Run *run) {
    FOR_EACH (group, run->groups) {
        size_t comparisons = 0;
        FOR_EACH (other, run->groups) {
            comparisons +=
                text_equal(other->context.study, group->context.study) ? other->cases.count - 1 : 0;
        }
        group->context.alpha = alpha_for_each(comparisons);
    }
    FOR_EACH (cell, run->micro) {
        size_t comparisons = 0;
        FOR_EACH (other, run->micro) {
            comparisons +=
                text_equal(other->context.study, cell->context.study) ? other->cases.count - 1 : 0;
        }
        cell->context.alpha = alpha_for_each(comparisons) * (PLANNED_LOOKS + 1);
    }
}

static const char *selection_fingerprint(const Plan *plan, const Request *request) {
    TextList parts = TEXTS(text_join(request->selection.strategies, ","));
    FOR_EACH (group, plan->run.groups) {
        LIST_PUSH(parts,
                  text_format("%s %g %s", group->scenario, group->fps, params_show(group->params)));
    }
    FOR_EACH (cell, plan->run.micro) {
        LIST_PUSH(parts, micro_label(cell));
    }
    FOR_EACH (strategy, plan->strategies) {
        if (strategy->is_users) {
            LIST_PUSH(parts, strategy->note.name);
        }
    }
    return fingerprint(parts);
}

// Groups and cells are dealt out whole, so that each comparison stays on one machine.
static void keep_shard(Plan *plan, size_t shard, size_t shard_count) {
    Run *run = &plan->run;
    size_t kept = 0;
    for (size_t i = 0; i < run->groups.count; ++i) {
        if ((size_t)run->groups.items[i].context.order % shard_count == shard - 1) {
            plan->specs.items[kept] = plan->specs.items[i];
            run->groups.items[kept++] = run->groups.items[i];
        }
    }
    run->groups.count = plan->specs.count = kept;
    kept = 0;
    FOR_EACH (cell, run->micro) {
        if ((size_t)cell->context.order % shard_count == shard - 1) {
            run->micro.items[kept++] = *cell;
        }
    }
    plan->micro_seconds *= kept > 0 ? (double)kept / (double)run->micro.count : 0;
    run->micro.count = kept;
    plan->misuse.count = shard == 1 ? plan->misuse.count : 0;
}

Plan plan_make(const Request *request) {
    Plan plan = {.run = {.quick = request->quick,
                         .tolerance = request->tolerance,
                         .shard = (double)request->shard,
                         .shard_count = (double)request->shard_count},
                 .timeout = request->timeout};
    Registry registry = registry_make(request);
    (request->studies.count > 0 ? add_studies : add_plain_selection)(&plan, &registry, request);
    text_list_add_all(&plan.run.notes, registry_notes(&registry));
    FOR_EACH (strategy, plan.strategies) {
        LIST_PUSH(plan.run.strategies, strategy->note);
    }
    share_out_alpha(&plan.run);
    plan.run.selection = selection_fingerprint(&plan, request);
    keep_shard(&plan, request->shard, request->shard_count);
    allowance_settle(&plan, request);
    return plan;
}

const StrategyInfo *plan_strategy(const Plan *plan, const Group *group, const char *name) {
    FOR_EACH (strategy, plan->strategies) {
        if (text_equal(strategy->note.name, name) &&
            text_equal(strategy->note.runtime, group->runtime)) {
            return strategy;
        }
    }
    return NULL;
}
