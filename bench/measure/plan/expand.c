// Adds the groups of one selection to a plan.
#include "engine/setup.h"
#include "measure/execute/micro.h"
#include "measure/plan/allowance.h"
#include "measure/plan/planner.h"
#include "measure/plan/scenario_config.h"

// The time for a point's rounds, unless a study or --time-limit says otherwise.
static const double GAME_SECONDS = 5, SWEPT_SECONDS = 4, CELL_SECONDS = 2;
static const double QUICK_SHARE = 0.125;

// One scenario of a selection, in one runtime.
typedef struct {
    Plan *plan;
    Registry *registry;
    const Request *request;
    const Selection *selection;
    const RuntimeEntry *entry;
    ScenarioConfig config;
} Expansion;

static double seconds_allowed(const Expansion *at, double usual) {
    double seconds = at->selection->seconds > 0 ? at->selection->seconds : usual;
    return at->request->quick ? seconds * QUICK_SHARE : seconds;
}

static CaseContext context_of(const Expansion *at, const SelectedPoint *point) {
    return (CaseContext){.study = at->selection->study,
                         .part = at->selection->part,
                         .point = point->label,
                         .swept = point->swept,
                         .order = (double)at->plan->run.groups.count};
}

static const char *origin_of(const Selection *selection, const SelectedPoint *point) {
    if (selection->origin) {
        return text_format("%s:", selection->origin);
    }
    return point->swept.count > 0 ? "--sweep" : "--set";
}

static void add_once(StrategyList *list, const StrategyInfo *strategy) {
    if (!strategy_find_in(*list, strategy->note.runtime, strategy->note.name)) {
        LIST_PUSH(*list, *strategy);
    }
}

// Those that get a case in `place`. One that the user asked for and that can't is noted.
static StrategyList playing(const Expansion *at, bool for_threads, const char *place) {
    TextList names = at->selection->strategies;
    StrategyList chosen = registry_choose(at->registry, at->entry, names, for_threads);
    StrategyList players = LIST_FILTER(each, chosen, strategy_plays(each, at->config.name));
    FOR_EACH (strategy, players) {
        add_once(&at->plan->strategies, strategy);
    }
    FOR_EACH (strategy, at->entry->strategies) {
        const char *name = strategy->note.name;
        if (for_threads && !strategy->thread_safe && !is_baseline(name) &&
            (strategy->is_users || text_list_has(at->request->selection.strategies, name))) {
            text_list_add_once(
                &at->plan->run.notes,
                text_format("`%s` is not thread-safe, so it has no rows in %s.", name, place));
        }
    }
    return players;
}

static bool sets_prewarm(Params given, Params resolved) {
    return params_text(given, "prewarm") ||
           LIST_FIND(param, resolved, text_starts_with(param->key, PREWARM_PREFIX));
}

static void add_group(Plan *plan, Group group, RunSpec spec, StrategyList strategies) {
    FOR_EACH (strategy, strategies) {
        Case item = case_new(strategy->note.name);
        item.reference = text_equal(strategy->note.form, "reference");
        LIST_PUSH(group.cases, item);
    }
    group.threaded = spec.cost.threaded;
    LIST_PUSH(plan->run.groups, group);
    LIST_PUSH(plan->specs, spec);
}

static void add_game(const Expansion *at, const SelectedPoint *point) {
    const ScenarioConfig *config = &at->config;
    const Runtime *runtime = config->runtime;
    Params given = params_merged(at->selection->settings, point->params);
    Params resolved = scenario_config_resolve(config, given, origin_of(at->selection, point));
    RunSpec spec = scenario_config_run_spec(config, resolved, at->request->timeout);
    bool is_swept = at->selection->sweeps.count > 0 || at->selection->study;
    spec.seconds = seconds_allowed(at, is_swept ? SWEPT_SECONDS : GAME_SECONDS);
    if (runtime && spec.cost.threaded) {
        text_list_add_once(&at->plan->run.notes,
                           text_format("A tape holds one thread, so %s with threads is played "
                                       "only in C.",
                                       config->name));
        return;
    }
    Group group = {
        .scenario = runtime ? text_format("%s@%s", config->name, runtime->note.name) : config->name,
        .runtime = runtime ? runtime->note.name : NULL,
        .runtime_label = runtime ? runtime->note.label : NULL,
        .params = params_merged(resolved, config->input_params),
        .context = context_of(at, point),
        .fps = config->fps,
        .slowdown = at->request->slowdown > 0 ? at->request->slowdown : config->input.slowdown,
        .lower_bound = config->input.lower_bound,
        .prewarmed = runtime && !sets_prewarm(given, resolved),
        .notes = config->input.notes};
    add_group(at->plan, group, spec, playing(at, config->scenario->shares_pool, config->name));
}

static void add_cell(const Expansion *at, const SelectedPoint *point, Params given) {
    Params params = scenario_config_resolve(&at->config, given, origin_of(at->selection, point));
    RunSpec spec = micro_run_spec(params, at->request->timeout);
    spec.seconds = seconds_allowed(at, CELL_SECONDS);
    Group group = {.scenario = MICRO_SCENARIO, .params = params, .context = context_of(at, point)};
    add_group(at->plan, group, spec,
              playing(at, spec.cost.threaded, params_text(params, "pattern")));
}

// A parameter that is neither set nor swept takes each of its default values.
static void add_cells(const Expansion *at, const SelectedPoint *point) {
    Params given = params_merged(at->selection->settings, point->params);
    Sweeps grid = {0};
    FOR_EACH (param, at->config.params) {
        Sweep defaults = {.key = param->key, .values = text_split(param->fallback, ",")};
        if (at->request->quick && text_equal(param->key, "live")) {
            defaults.values.count = 1;
        }
        if (!params_text(given, param->key)) {
            LIST_PUSH(grid, defaults);
        }
    }
    SelectedPoints cells = sweeps_points(grid);
    FOR_EACH (cell, cells) {
        add_cell(at, point, params_merged(given, cell->params));
    }
}

static SelectedPoints points_at(const Expansion *at, TextList keys) {
    if (at->selection->points.count > 0) {
        return at->selection->points;
    }
    Sweeps here = LIST_FILTER(sweep, at->selection->sweeps, text_list_has(keys, sweep->key));
    allowance_check_points(sweeps_point_count(here), seconds_allowed(at, SWEPT_SECONDS));
    return sweeps_points(here);
}

// Returns the keys that exist there.
static TextList add_scenario(Expansion at) {
    StrategyList chosen = registry_choose(at.registry, at.entry, at.selection->strategies, false);
    if (text_equal(at.config.name, MISUSE_SCENARIO)) {
        FOR_EACH (strategy, chosen) {
            if (!text_equal(strategy->note.form, "moving")) {
                add_once(&at.plan->misuse, strategy);
                add_once(&at.plan->strategies, strategy);
            }
        }
        return (TextList){0};
    }
    at.config = scenario_config_in(at.config, at.entry->runtime, chosen, at.request->quick);
    TextList keys = scenario_config_keys(&at.config, at.selection->settings);
    SelectedPoints points = points_at(&at, keys);
    FOR_EACH (point, points) {
        (at.config.scenario ? add_game : add_cells)(&at, point);
    }
    return keys;
}

TextList plan_add_selection(Plan *plan, Registry *registry, const Request *request,
                            const Selection *selection, RuntimeEntries runtimes) {
    Expansion at = {.plan = plan, .registry = registry, .request = request, .selection = selection};
    LIST_OF(ScenarioConfig) configs = {0};
    FOR_EACH (name, selection->scenarios) {
        LIST_PUSH(configs, scenario_config_make(request, *name));
    }
    TextList keys = {0};
    FOR_EACH (entry, runtimes) {
        at.entry = *entry;
        FOR_EACH (config, configs) {
            at.config = *config;
            if (at.entry->runtime && !config->scenario) {
                continue;
            }
            const char *missing = entry_missing(at.entry);
            if (missing) {
                text_list_add_once(&registry->notes,
                                   text_format("%s is absent, so it has no rows: install %s.",
                                               at.entry->name, missing));
            } else {
                LIST_APPEND(keys, add_scenario(at));
            }
        }
    }
    FOR_EACH (config, configs) {
        memory_free(config->input.bytes.chars);
    }
    return keys;
}
