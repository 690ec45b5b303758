// Finds the selections that a request means, and checks their names and keys.
#include <string.h>

#include "engine/setup.h"
#include "formats/game/study.h"
#include "measure/plan/planner.h"
#include "model/wording.h"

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
    const char *inputs[][2] = {{request->map, "pathfinding"},
                               {request->workload, "workload"},
                               {request->trace, "trace"},
                               {request->recording, "recording"}};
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
    part.scenarios = LIST_FILTER(name, scenarios, only.count == 0 || text_list_has(only, *name));
    part.strategies = user->strategies.count > 0 ? user->strategies : part.strategies;
    part.sweeps = LIST_COPY(part.sweeps);
    FOR_EACH (sweep, part.sweeps) {
        const Sweep *users = LIST_FIND(other, user->sweeps, text_equal(other->key, sweep->key));
        const char *fixed = params_text(user->settings, sweep->key);
        if (fixed || users) {
            sweep->values = fixed ? TEXTS(fixed) : users->values;
        }
    }
    part.settings = params_merged(part.settings, user->settings);
    return part;
}

static StudyFiles requested_studies(const Request *request) {
    StudyFiles known = studies_built_in(request->quick);
    TextList names = TEXTS("all");
    LIST_APPEND(names, LIST_MAP(TextList, file, known, file->study.name));
    StudyFiles chosen = LIST_FILTER(file, known, names_include(request->studies, file->study.name));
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
        die_unless(study_read(*name, request->quick, &file, &error), STATUS_BAD_INPUT, &error);
        if (LIST_FIND(other, chosen, text_equal(other->study.name, file.study.name))) {
            die(STATUS_BAD_INPUT, "--study: two studies are named %s", file.study.name);
        }
        LIST_PUSH(chosen, file);
    }
    return chosen;
}

// A part that names no runtime is played in C. The user's --runtime narrows it.
static RuntimeEntries runtimes_of_part(const Registry *registry, const Request *request,
                                       const Selection *part) {
    RuntimeEntries named = registry_runtimes(registry, part->runtimes, part->origin);
    strategy_names_check(named, part->strategies, part->origin);
    TextList only = request->selection.runtimes;
    return LIST_FILTER(entry, named, only.count == 0 || names_include(only, (*entry)->name));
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
            LIST_APPEND(keys, part_keys);
            LIST_APPEND(swept, LIST_MAP(TextList, sweep, part.sweeps, sweep->key));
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
        const char *runtime = (*entry)->runtime ? (*entry)->name : NULL;
        if ((*entry)->has_users && !strategy_find_in(plan->strategies, runtime, BASELINE)) {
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

// The group kept this default of its runtime, and the same request in C would give another value.
static bool is_smaller(const Request *request, const Group *group, const Param *param) {
    bool is_kept = text_equal(params_text(group->params, param->key), param->text);
    bool is_chosen = params_text(request->selection.settings, param->key) ||
                     params_text(group->context.swept, param->key);
    bool is_as_quick = request->quick && text_equal(param->key, "frames") &&
                       text_equal(param->text, scenario_find(group_game(group))->quick_frames);
    return is_kept && !is_chosen && !is_as_quick;
}

// "blaster (480 frames)", for each game that was left at this runtime's own defaults.
static const char *smaller_games(const Run *run, const Request *request,
                                 const RuntimeEntry *entry) {
    TextList games = {0};
    FOR_EACH (group, run->groups) {
        if (!text_equal(group->runtime, entry->name)) {
            continue;
        }
        Params defaults = runtime_defaults(entry->runtime, group_game(group), run->quick);
        Params kept = LIST_FILTER(param, defaults, is_smaller(request, group, param));
        if (kept.count > 0) {
            text_list_add_once(&games,
                               text_format("%s (%s)", group_game(group), params_phrase(kept)));
        }
    }
    return text_join_and(games);
}

// One sentence for all runtimes that play the same sizes.
static void note_smaller_games(Run *run, const Request *request, RuntimeEntries runtimes) {
    FOR_EACH (entry, runtimes) {
        const char *games = smaller_games(run, request, *entry);
        TextList names = {0};
        FOR_EACH (other, runtimes) {
            if (*games && text_equal(smaller_games(run, request, *other), games)) {
                LIST_PUSH(names, runtime_version((*other)->runtime));
            }
        }
        if (names.count > 0) {
            text_list_add_once(&run->notes, text_format("In %s, games are smaller than in C: %s.",
                                                        text_join_and(names), games));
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
    note_smaller_games(&plan->run, request, runtimes);
}

void plan_select(Plan *plan, const Request *request) {
    Registry registry = registry_make(request);
    (request->studies.count > 0 ? add_studies : add_plain_selection)(plan, &registry, request);
    LIST_APPEND(plan->run.notes, registry.notes);
    plan->run.own = registry.own;
}
