#include "measure/plan/registry.h"

#include "base/home.h"
#include "measure/build/programs.h"

static void add_runtime(Registry *registry, const Request *request, const Runtime *runtime,
                        bool is_users) {
    RuntimeEntry entry = {.name = runtime->name,
                          .runtime = runtime,
                          .strategies = runtime_strategies(runtime, request->selection.strategies),
                          .missing = runtime_missing(runtime),
                          .has_users = is_users};
    FOR_EACH (path, request->pools) {
        if (runtime->language != LANGUAGE_UNKNOWN && language_of_pool(*path) == runtime->language) {
            LIST_PUSH(entry.strategies,
                      runtime_strategy_of_pool("--pool", *path, entry.strategies));
            LIST_LAST(entry.strategies)->note.runtime = runtime->name;
            entry.has_users = true;
        }
    }
    LIST_PUSH(registry->runtimes, entry);
}

Registry registry_make(const Request *request) {
    StrategyList in_c = strategies_in(home_source("pools"));
    FOR_EACH (path, request->pools) {
        if (language_of_pool(*path) == LANGUAGE_UNKNOWN) {
            LIST_PUSH(in_c,
                      strategy_of_pool("--pool", *path, request->cflags, request->ldflags, in_c));
        }
    }
    FOR_EACH (path, request->allocators) {
        LIST_PUSH(in_c, strategy_of_allocator(*path, in_c));
    }
    Registry registry = {0};
    LIST_PUSH(registry.runtimes, (RuntimeEntry){.name = C_RUNTIME,
                                                .strategies = in_c,
                                                .has_users = LIST_LAST(in_c)->is_users});
    TextList names = runtime_names();
    FOR_EACH (name, names) {
        const Runtime *runtime = runtime_find(*name);
        bool has_scene = request->scene && runtime->language == LANGUAGE_GDSCRIPT;
        add_runtime(&registry, request, has_scene ? runtime_of_scene(request->scene) : runtime,
                    has_scene);
    }
    if (request->player) {
        add_runtime(&registry, request, runtime_of_player(request->player), true);
    }
    return registry;
}

static void check_names(TextList names, TextList known, const char *what, const char *origin) {
    LIST_PUSH(known, "all");
    FOR_EACH (name, names) {
        if (!text_list_has(known, *name)) {
            die(STATUS_BAD_INPUT, "%s: unknown %s '%s'; %s", origin, what, *name,
                text_suggest(*name, known));
        }
    }
}

bool names_include(TextList names, const char *name) {
    return text_list_has(names, name) || text_list_has(names, "all");
}

RuntimeEntries registry_runtimes(const Registry *registry, TextList names, const char *origin) {
    names = names.count > 0 ? names : TEXTS(C_RUNTIME);
    RuntimeEntries chosen = {0};
    TextList known = {0};
    FOR_EACH (entry, registry->runtimes) {
        LIST_PUSH(known, entry->name);
        if (names_include(names, entry->name)) {
            LIST_PUSH(chosen, entry);
        }
    }
    check_names(names, known, "runtime", origin);
    return chosen;
}

// They could play the same files of a user's: C# has two runtimes.
static bool have_same_language(const RuntimeEntry *a, const RuntimeEntry *b) {
    return a == b || (a->runtime && b->runtime && a->runtime->language == b->runtime->language);
}

RuntimeEntries registry_requested_runtimes(const Registry *registry, const Request *request) {
    TextList named = request->selection.runtimes;
    TextList implied = {0};
    FOR_EACH (entry, registry->runtimes) {
        bool is_covered = false;
        bool is_playable = false;
        FOR_EACH (other, registry->runtimes) {
            is_covered |= have_same_language(entry, other) && text_list_has(named, other->name);
            is_playable |= have_same_language(entry, other) && !other->missing;
        }
        bool is_needed = text_list_has(named, entry->name) || (entry->has_users && !is_playable);
        if (is_needed && entry->missing) {
            die(STATUS_CANNOT_TELL, "the runtime %s is missing: install %s", entry->name,
                entry->missing);
        }
        if (entry->has_users && !is_covered) {
            LIST_PUSH(implied, entry->name);
        }
    }
    return registry_runtimes(registry, LIST_CONCAT(named, implied), "--runtime");
}

static bool is_installed(Registry *registry, const StrategyInfo *strategy) {
    const char *name = strategy->note.name;
    if (!text_list_has(registry->installed, name) && !text_list_has(registry->absent, name)) {
        const char *obstacle = strategy_obstacle(strategy);
        if (obstacle) {
            LIST_PUSH(registry->absent, name);
            LIST_PUSH(registry->notes, obstacle);
        } else {
            LIST_PUSH(registry->installed, name);
        }
    }
    return text_list_has(registry->installed, name);
}

void strategy_names_check(RuntimeEntries runtimes, TextList names, const char *origin) {
    TextList known = {0};
    FOR_EACH (entry, runtimes) {
        FOR_EACH (strategy, (*entry)->strategies) {
            text_list_add_once(&known, strategy->note.name);
        }
    }
    check_names(names, known, "strategy", origin);
}

StrategyList registry_choose(Registry *registry, const RuntimeEntry *entry, TextList names,
                             bool for_threads) {
    StrategyList chosen = {0};
    FOR_EACH (strategy, entry->strategies) {
        const char *name = strategy->note.name;
        bool wanted = strategy->is_users || (names.count > 0 ? names_include(names, name)
                                                             : strategy->is_default || for_threads);
        if (is_baseline(name) || (wanted && (!for_threads || strategy->thread_safe) &&
                                  (entry->runtime || is_installed(registry, strategy)))) {
            LIST_PUSH(chosen, *strategy);
        }
    }
    return chosen;
}

static double rank_of(const Scenario *scenario) {
    return scenario->default_rank > 0 ? (double)scenario->default_rank : INFINITY;
}

TextList scenario_names(bool only_defaults) {
    TextList names = {0};
    for (size_t i = 0; scenario_at(i); ++i) {
        if (!only_defaults || scenario_at(i)->default_rank > 0) {
            LIST_PUSH(names, scenario_at(i)->name);
        }
    }
    text_list_sort(names);
    return LIST_SORTED(name, names, rank_of(scenario_find(*name)));
}

const Scenario *scenario_find(const char *name) {
    size_t index = 0;
    while (scenario_at(index) && !text_equal(scenario_at(index)->name, name)) {
        ++index;
    }
    return scenario_at(index);
}
