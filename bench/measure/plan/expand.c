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

static Purpose purpose_of(const Plan *plan, const Selection *selection,
                          const SelectedPoint *point) {
    return (Purpose){.study = selection->study,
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
                      const Venue *venue, const SelectedPoint *point) {
    Params resolved = venue_resolve(venue, overlay(selection->settings, point->params),
                                    origin_of(selection, point));
    Match match = venue_match(venue, resolved, request);
    match.seconds = allowance_for_group(request, selection);
    Group group = {.scenario = venue->name,
                   .params = overlay(resolved, venue->input_params),
                   .purpose = purpose_of(plan, selection, point),
                   .fps = venue->fps,
                   .threaded = match.cost.threaded,
                   .notes = venue->input.notes};
    FOR_EACH (contender, venue->contenders) {
        Case item = case_new(contender->note.name);
        item.reference = text_equal(contender->note.form, "reference");
        LIST_PUSH(group.cases, item);
    }
    LIST_PUSH(plan->run.groups, group);
    LIST_PUSH(plan->matches, match);
}

static void add_cell(Plan *plan, const Selection *selection, const Venue *venue,
                     const SelectedPoint *point, Params params) {
    params = venue_resolve(venue, params, origin_of(selection, point));
    MicroCell cell = {.pattern = params_text(params, "pattern"),
                      .live = params_number(params, "live"),
                      .size = params_number(params, "size"),
                      .purpose = purpose_of(plan, selection, point)};
    if (cell.live * cell.size > MICRO_MOST_BYTES) {
        die(STATUS_BAD_INPUT, "micro with %s would hold %s, above the limit of %s",
            params_show(params), show_bytes(cell.live * cell.size), show_bytes(MICRO_MOST_BYTES));
    }
    FOR_EACH (contender, venue->contenders) {
        LIST_PUSH(cell.cases, micro_case_new(contender->note.name));
    }
    LIST_PUSH(plan->run.micro, cell);
}

// A parameter that is neither set nor swept takes each of its default values.
static void add_cells(Plan *plan, const Request *request, const Selection *selection,
                      const Venue *venue, const SelectedPoint *point) {
    Params given = overlay(selection->settings, point->params);
    Sweeps grid = {0};
    FOR_EACH (param, venue->params) {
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
        add_cell(plan, selection, venue, point, overlay(given, cell->params));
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

static void enlist(Contenders *enlisted, Contenders more) {
    FOR_EACH (contender, more) {
        if (!contender_find(*enlisted, contender->note.name)) {
            LIST_PUSH(*enlisted, *contender);
        }
    }
}

TextList plan_add_selection(Plan *plan, Roster *roster, const Request *request,
                            const Selection *selection) {
    Contenders contenders = roster_choose(roster, selection->strategies,
                                          selection->origin ? selection->origin : "--strategy");
    TextList all_keys = {0};
    FOR_EACH (name, selection->scenarios) {
        if (text_equal(*name, MISUSE_SCENARIO)) {
            enlist(&plan->misuse, contenders);
            enlist(&plan->contenders, contenders);
            continue;
        }
        Venue venue = venue_make(request, *name, contenders);
        enlist(&plan->contenders, venue.contenders);
        TextList keys = venue_keys(&venue, selection->settings);
        text_list_add_all(&all_keys, keys);
        SelectedPoints points = points_at(request, selection, keys);
        FOR_EACH (point, points) {
            (venue.scenario ? add_group : add_cells)(plan, request, selection, &venue, point);
        }
        memory_drop(venue.input.bytes.chars);
    }
    return all_keys;
}
