#include "measure/plan/select.h"

#include <string.h>

#include "engine/setup.h"
#include "formats/game/study.h"
#include "measure/plan/expand.h"

static TextList checked_scenarios(TextList names, bool in_study, const char *origin) {
    TextList known = scenario_names(false);
    LIST_PUSH(known, MICRO_SCENARIO);
    TextList checked = {0};
    FOR_EACH (name, names) {
        const char *at = strchr(*name, '@');
        if (at) {
            die(STATUS_BAD_INPUT, "%s %s: name the two apart, as --scenario %.*s --runtime %s",
                origin, *name, (int)(at - *name), *name, at + 1);
        }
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
    } else if (text_equal(key, LEVEL_OBJECTS)) {
        hint = "it exists only outside C, with --runtime";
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

// A part that names no runtime is played in C. The user's --runtime narrows it.
static RuntimeEntries runtimes_of_part(const Registry *registry, const Request *request,
                                       const Selection *part) {
    RuntimeEntries named = registry_runtimes(
        registry, part->runtimes.count > 0 ? part->runtimes : TEXTS(C_RUNTIME), part->origin);
    strategy_names_check(named, part->strategies, part->origin);
    TextList only = request->selection.runtimes;
    RuntimeEntries kept = {0};
    FOR_EACH (entry, named) {
        if (only.count == 0 || text_list_has(only, "all") || text_list_has(only, (*entry)->name)) {
            LIST_PUSH(kept, *entry);
        }
    }
    return kept;
}

static void require_something(const Plan *plan, const Registry *registry, const char *otherwise) {
    if (plan->strategies.count > 0) {
        return;
    }
    if (registry->notes.count > 0) {
        die(STATUS_CANNOT_TELL, "nothing can be measured. %s", text_join(registry->notes, " "));
    }
    die(STATUS_BAD_INPUT, "%s", plan->run.notes.count > 0 ? plan->run.notes.items[0] : otherwise);
}

static void add_studies(Plan *plan, Registry *registry, const Request *request) {
    const Selection *user = &request->selection;
    RuntimeEntries requested = registry_requested_runtimes(registry, request);
    strategy_names_check(registry_runtimes(registry, TEXTS("all"), NULL), user->strategies,
                         "--strategy");
    StudyFiles files = requested_studies(request);
    TextList keys = {0};
    TextList swept = {0};
    FOR_EACH (file, files) {
        FOR_EACH (written, file->selections) {
            Selection part = adjusted(*written, user, requested_scenarios(request));
            TextList part_keys = plan_add_selection(plan, registry, request, &part,
                                                    runtimes_of_part(registry, request, written));
            text_list_add_all(&keys, part_keys);
            FOR_EACH (sweep, part.sweeps) {
                LIST_PUSH(swept, sweep->key);
            }
            bool is_played = part_keys.count > 0;
            for (const ScenarioParam *param = STRATEGY_PARAMS; param->key; ++param) {
                LIST_PUSH(part_keys, param->key); // its strategy may be absent or left out
            }
            if (is_played) {
                check_keys(written, part_keys);
            }
        }
        LIST_PUSH(plan->run.studies, file->study);
    }
    require_something(plan, registry, "no part of the study has that --scenario and --runtime");
    FOR_EACH (entry, requested) {
        const Group there = {.runtime = (*entry)->runtime ? (*entry)->name : NULL};
        if ((*entry)->has_users && !plan_strategy(plan, &there, BASELINE)) {
            LIST_PUSH(plan->run.notes, text_format("No part of the study was played in %s, so your "
                                                   "own files have no rows there.",
                                                   (*entry)->name));
        }
    }
    check_keys(user, keys);
    FOR_EACH (sweep, user->sweeps) {
        if (!text_list_has(swept, sweep->key)) {
            die(STATUS_BAD_INPUT, "--sweep: the study does not sweep '%s'; %s", sweep->key,
                text_suggest(sweep->key, swept));
        }
    }
}

static void note_if_left_out(Plan *plan, RuntimeEntries runtimes, const char *name) {
    TextList lacking = {0};
    FOR_EACH (entry, runtimes) {
        const StrategyInfo *named = strategy_find((*entry)->strategies, name);
        if (!named && !text_equal(name, "all")) {
            LIST_PUSH(lacking, (*entry)->name);
        } else if (named && named->only && !strategy_find(plan->strategies, name)) {
            LIST_PUSH(plan->run.notes,
                      text_format("`%s` plays only %s, so it has no rows.", name, named->only));
        }
    }
    if (lacking.count > 0) {
        LIST_PUSH(plan->run.notes,
                  text_format("`%s` does not exist in %s.", name, text_join_and(lacking)));
    }
}

// "bullet-hell (`bullets=500`)", for each game that was left at this runtime's own defaults.
static const char *smaller_games(const Run *run, const Runtime *runtime) {
    TextList games = {0};
    FOR_EACH (group, run->groups) {
        Params defaults = runtime_defaults(runtime, group_game(group), run->quick);
        Params kept = {0};
        FOR_EACH (param, defaults) {
            if (!text_equal(param->key, LEVEL_OBJECTS) &&
                text_equal(params_text(group->params, param->key), param->text)) {
                LIST_PUSH(kept, *param);
            }
        }
        if (text_equal(group->runtime, runtime->name) && kept.count > 0) {
            text_list_add_once(&games,
                               text_format("%s (`%s`)", group_game(group), params_show(kept)));
        }
    }
    return text_join_and(games);
}

// One sentence for all runtimes that play the same sizes.
static void note_smaller_games(Run *run, RuntimeEntries runtimes) {
    TextList games = {0};
    FOR_EACH (entry, runtimes) {
        LIST_PUSH(games, (*entry)->runtime ? smaller_games(run, (*entry)->runtime) : "");
    }
    FOR_EACH (these, games) {
        TextList names = {0};
        for (size_t i = 0; i < games.count && i < runtimes.count; ++i) {
            if (**these && text_equal(games.items[i], *these)) {
                LIST_PUSH(names, runtime_version(runtimes.items[i]->runtime));
            }
        }
        if (names.count > 0) {
            text_list_add_once(&run->notes, text_format("In %s, games are smaller than in C: %s.",
                                                        text_join_and(names), *these));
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
    RuntimeEntries runtimes = registry_requested_runtimes(registry, request);
    strategy_names_check(runtimes, selection.strategies, "--strategy");
    TextList keys = plan_add_selection(plan, registry, request, &selection, runtimes);
    require_something(plan, registry, "--scenario micro is played only in C: add c to --runtime");
    check_keys(&selection, keys);
    FOR_EACH (name, selection.strategies) {
        note_if_left_out(plan, runtimes, *name);
    }
    note_smaller_games(&plan->run, runtimes);
}

void plan_select(Plan *plan, const Request *request) {
    Registry registry = registry_make(request);
    (request->studies.count > 0 ? add_studies : add_plain_selection)(plan, &registry, request);
    text_list_add_all(&plan->run.notes, registry.notes);
}
