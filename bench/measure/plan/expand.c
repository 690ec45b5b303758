#include "measure/plan/expand.h"

#include "analysis/summary.h"
#include "base/units.h"
#include "measure/plan/allowance.h"
#include "measure/plan/scenario_config.h"
#include "protocol/micro.h"

static Params overlay(Params below, Params above) {
    Params both = {0};
    FOR_EACH (param, below) {
        LIST_PUSH(both, *param);
    }
    FOR_EACH (param, above) {
        params_set(&both, param->key, param->text);
    }
    return both;
}

static CaseContext context_of(const Plan *plan, const Selection *selection,
                              const SelectedPoint *point) {
    return (CaseContext){.study = selection->study,
                         .part = selection->part,
                         .point = point->label,
                         .swept = point->swept,
                         .order = (double)(plan->run.groups.count + plan->run.micro.count)};
}

static const char *origin_of(const Selection *selection, const SelectedPoint *point) {
    if (selection->origin) {
        return text_format("%s:", selection->origin);
    }
    return point->swept.count > 0 ? "--sweep" : "--set";
}

static void add_group(Plan *plan, const Request *request, const Selection *selection,
                      const ScenarioConfig *config, const SelectedPoint *point) {
    Params resolved = scenario_config_resolve(config, overlay(selection->settings, point->params),
                                              origin_of(selection, point));
    RunSpec spec = scenario_config_run_spec(config, resolved, request);
    spec.seconds = allowance_for_group(request, selection);
    Group group = {.scenario = config->name,
                   .params = overlay(resolved, config->input_params),
                   .context = context_of(plan, selection, point),
                   .fps = config->fps,
                   .slowdown = request->slowdown > 0 ? request->slowdown : config->input.slowdown,
                   .lower_bound = config->input.lower_bound,
                   .threaded = spec.cost.threaded,
                   .notes = config->input.notes};
    FOR_EACH (strategy, config->strategies) {
        Case item = case_new(strategy->note.name);
        item.reference = text_equal(strategy->note.form, "reference");
        LIST_PUSH(group.cases, item);
    }
    LIST_PUSH(plan->run.groups, group);
    LIST_PUSH(plan->specs, spec);
}

static void add_cell(Plan *plan, const Selection *selection, const ScenarioConfig *config,
                     const SelectedPoint *point, Params params) {
    params = scenario_config_resolve(config, params, origin_of(selection, point));
    MicroCell cell = {.pattern = params_text(params, "pattern"),
                      .live = params_number(params, "live"),
                      .size = params_number(params, "size"),
                      .context = context_of(plan, selection, point)};
    if (cell.live * cell.size > MICRO_MAX_BYTES) {
        die(STATUS_BAD_INPUT, "micro with %s would hold %s, above the limit of %s",
            params_show(params), show_bytes(cell.live * cell.size), show_bytes(MICRO_MAX_BYTES));
    }
    FOR_EACH (strategy, config->strategies) {
        LIST_PUSH(cell.cases, micro_case_new(strategy->note.name));
    }
    LIST_PUSH(plan->run.micro, cell);
}

// A parameter that is neither set nor swept takes each of its default values.
static void add_cells(Plan *plan, const Request *request, const Selection *selection,
                      const ScenarioConfig *config, const SelectedPoint *point) {
    Params given = overlay(selection->settings, point->params);
    Sweeps grid = {0};
    FOR_EACH (param, config->params) {
        Sweep defaults = {param->key, text_split(param->fallback, ",")};
        if (request->quick && text_equal(param->key, "live")) {
            defaults.values.count = 1;
        }
        if (!params_text(given, param->key)) {
            LIST_PUSH(grid, defaults);
        }
    }
    SelectedPoints cells = sweeps_points(grid);
    FOR_EACH (cell, cells) {
        add_cell(plan, selection, config, point, overlay(given, cell->params));
        plan->micro_seconds += allowance_for_cell(request, selection);
    }
}

static SelectedPoints points_at(const Request *request, const Selection *selection, TextList keys) {
    if (selection->points.count > 0) {
        return selection->points;
    }
    Sweeps here = {0};
    FOR_EACH (sweep, selection->sweeps) {
        if (text_list_has(keys, sweep->key)) {
            LIST_PUSH(here, *sweep);
        }
    }
    allowance_check_points(sweeps_point_count(here), allowance_for_group(request, selection));
    return sweeps_points(here);
}

static void add_strategies(StrategyList *list, StrategyList more) {
    FOR_EACH (strategy, more) {
        if (!strategy_find(*list, strategy->note.name)) {
            LIST_PUSH(*list, *strategy);
        }
    }
}

TextList plan_add_selection(Plan *plan, Registry *registry, const Request *request,
                            const Selection *selection) {
    StrategyList strategies = registry_choose(registry, selection->strategies,
                                              selection->origin ? selection->origin : "--strategy");
    TextList all_keys = {0};
    FOR_EACH (name, selection->scenarios) {
        if (text_equal(*name, MISUSE_SCENARIO)) {
            add_strategies(&plan->misuse, strategies);
            add_strategies(&plan->strategies, strategies);
            continue;
        }
        ScenarioConfig config = scenario_config_make(request, *name, strategies);
        add_strategies(&plan->strategies, config.strategies);
        TextList keys = scenario_config_keys(&config, selection->settings);
        text_list_add_all(&all_keys, keys);
        SelectedPoints points = points_at(request, selection, keys);
        FOR_EACH (point, points) {
            (config.scenario ? add_group : add_cells)(plan, request, selection, &config, point);
        }
        memory_free(config.input.bytes.chars);
    }
    return all_keys;
}
