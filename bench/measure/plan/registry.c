#include "measure/plan/registry.h"

#include <string.h>

#include "base/files.h"
#include "base/home.h"
#include "measure/build/checker.h"
#include "measure/build/players.h"
#include "measure/build/programs.h"
#include "measure/godot/scene.h"

// The built-in ones, then the user's folders and player.
static Runtimes runtimes_of(const Request *request, OwnGame *own) {
    Runtimes runtimes = runtimes_built_in();
    FOR_EACH (name, request->selection.runtimes) {
        if (!strchr(*name, '/') ||
            LIST_FIND(known, runtimes, text_equal(known->folder, path_real(*name)))) {
            continue;
        }
        Runtime runtime;
        Error error = {0};
        die_unless(runtime_read(*name, &runtime, &error), STATUS_BAD_INPUT, &error);
        if (text_list_has(TEXTS(C_RUNTIME, PLAYER_RUNTIME, "all", "common"), runtime.note.name) ||
            LIST_FIND(known, runtimes, text_equal(known->note.name, runtime.note.name))) {
            die(STATUS_BAD_INPUT, "--runtime %s: the name %s is taken; rename the folder", *name,
                runtime.note.name);
        }
        LIST_PUSH(runtimes, runtime);
    }
    if (request->player) {
        LIST_PUSH(runtimes, *runtime_of_player(request->player));
    }
    const Runtime *scene =
        request->scene ? scene_runtime(request->scene, request->timeout, own) : NULL;
    FOR_EACH (runtime, runtimes) {
        if (scene && text_equal(scene->pools, runtime->pools)) {
            runtime->scene = scene->scene;
            runtime->project = scene->project;
        }
        runtime->with = LIST_MAP(TextList, path, request->with, path_absolute(*path));
    }
    return runtimes;
}

const char *entry_missing(const RuntimeEntry *entry) {
    return entry->runtime ? runtime_missing(entry->runtime) : NULL;
}

static bool is_named(const RuntimeEntry *entry, TextList names) {
    return LIST_FIND(name, names,
                     entry->runtime && strchr(*name, '/')
                         ? text_equal(path_real(*name), entry->runtime->folder)
                         : text_equal(*name, entry->name));
}

// They could play the same files of a user's, as the two runtimes of C# can.
static bool share_pools(const RuntimeEntry *a, const RuntimeEntry *b) {
    return a == b || (a->runtime && b->runtime && text_equal(a->runtime->pools, b->runtime->pools));
}

// One ending may stand for several languages, as .gd does. Then the pool is of the first in which
// it works, or of each such that the user named; else of the first in which it loads.
static RuntimeEntries languages_of_pool(RuntimeEntries takers, const char *path, TextList named) {
    RuntimeEntries wanted = LIST_FILTER(entry, takers, is_named(*entry, named));
    RuntimeEntries installed = {0};
    FOR_EACH (entry, takers) {
        bool is_wanted = wanted.count == 0 || is_named(*entry, named);
        if (is_wanted && !LIST_FIND(other, installed, share_pools(*other, *entry)) &&
            !entry_missing(*entry)) {
            LIST_PUSH(installed, *entry);
        }
    }
    if (installed.count == 0 && takers.count > 0) {
        TextList packages = {0};
        RuntimeEntries absent = wanted.count > 0 ? wanted : takers;
        FOR_EACH (entry, absent) {
            text_list_add_once(&packages, entry_missing(*entry));
        }
        die(STATUS_CANNOT_TELL, "--pool %s has no runtime here: install %s", path,
            text_join(packages, "; or install "));
    }
    if (installed.count < 2) {
        return installed;
    }
    StrategyInfo pool = runtime_strategy_of_pool("--pool", path, (StrategyList){0});
    RuntimeEntries playing = {0}, loading = {0};
    Buffer errors = {0};
    for (size_t i = 0; i < installed.count && (wanted.count > 0 || playing.count == 0); ++i) {
        const Runtime *runtime = installed.items[i]->runtime;
        Error error = {0};
        TrialResults tried = checker_try(runtime, &pool, TEXTS("w1,a1,r1,a1,"), &error);
        if (tried.count == 0) {
            buffer_printf(&errors, "\n  in %s:\n    %s", runtime->note.label, error.message);
        } else if (text_equal(tried.items->word, "done")) {
            LIST_PUSH(playing, installed.items[i]);
        } else if (loading.count == 0) {
            LIST_PUSH(loading, installed.items[i]);
        }
    }
    if (playing.count + loading.count == 0) {
        die(STATUS_BAD_INPUT, "--pool %s does not load:%s", path, errors.chars);
    }
    return playing.count > 0 ? playing : loading;
}

static void add_pool(Registry *registry, const Request *request, const char *path) {
    RuntimeEntries takers =
        LIST_FILTER(entry, registry_runtimes(registry, TEXTS("all"), NULL),
                    (*entry)->runtime && runtime_takes_pool((*entry)->runtime, path));
    RuntimeEntries with_scene = LIST_FILTER(entry, takers, (*entry)->runtime->scene);
    RuntimeEntries languages = languages_of_pool(with_scene.count > 0 ? with_scene : takers, path,
                                                 request->selection.runtimes);
    FOR_EACH (entry, registry->runtimes) {
        if (!entry->runtime && takers.count == 0) {
            LIST_PUSH(entry->strategies, strategy_of_pool("--pool", path, request->cflags,
                                                          request->ldflags, entry->strategies));
        } else if (LIST_FIND(language, languages, share_pools(*language, entry))) {
            LIST_PUSH(entry->strategies,
                      runtime_strategy_of_pool("--pool", path, entry->strategies));
            LIST_LAST(entry->strategies)->note.runtime = entry->name;
            LIST_LAST(entry->strategies)->note.usage = users_pool_usage(entry->runtime, path);
        }
        entry->has_users |= LIST_LAST(entry->strategies)->is_users;
    }
}

Registry registry_make(const Request *request) {
    Registry registry = {0};
    LIST_PUSH(registry.runtimes, (RuntimeEntry){.name = C_RUNTIME,
                                                .strategies = strategies_in(home_source("pools")),
                                                .has_users = request->allocators.count > 0});
    Runtimes runtimes = runtimes_of(request, &registry.own);
    FOR_EACH (runtime, runtimes) {
        StrategyList strategies = runtime_strategies(runtime, request->selection.strategies);
        LIST_PUSH(registry.runtimes,
                  (RuntimeEntry){.name = runtime->note.name,
                                 .runtime = runtime,
                                 .strategies = strategies,
                                 .has_users = runtime->scene || !runtime->folder});
    }
    FOR_EACH (path, request->pools) {
        add_pool(&registry, request, *path);
    }
    StrategyList *in_c = &registry.runtimes.items->strategies;
    FOR_EACH (path, request->allocators) {
        LIST_PUSH(*in_c, strategy_of_allocator(*path, *in_c));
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

static bool is_common(const RuntimeEntry *entry) {
    return !entry->runtime || entry->runtime->common;
}

RuntimeEntries registry_runtimes(const Registry *registry, TextList names, const char *origin) {
    names = names.count > 0 ? names : TEXTS(C_RUNTIME);
    RuntimeEntries chosen = {0};
    TextList known = TEXTS("common");
    FOR_EACH (entry, registry->runtimes) {
        LIST_PUSH(known, entry->name);
        if (is_named(entry, names) || text_list_has(names, "all") ||
            (text_list_has(names, "common") && is_common(entry))) {
            LIST_PUSH(chosen, entry);
        }
    }
    check_names(LIST_FILTER(name, names, !strchr(*name, '/')), known, "runtime", origin);
    return chosen;
}

RuntimeEntries registry_requested_runtimes(const Registry *registry, const Request *request) {
    TextList named = request->selection.runtimes;
    TextList implied = {0};
    RuntimeEntries all = registry_runtimes(registry, TEXTS("all"), NULL);
    FOR_EACH (entry, registry->runtimes) {
        RuntimeEntries alike = LIST_FILTER(other, all, share_pools(entry, *other));
        bool is_implied = entry->has_users && !LIST_FIND(other, alike, is_named(*other, named)) &&
                          (is_common(entry) || !LIST_FIND(other, alike, is_common(*other)));
        bool is_needed = is_named(entry, named) ||
                         (is_implied && !LIST_FIND(other, alike, !entry_missing(*other)));
        if (is_needed && entry_missing(entry)) {
            die(STATUS_CANNOT_TELL, "the runtime %s is missing: install %s", entry->name,
                entry_missing(entry));
        }
        if (is_implied) {
            LIST_PUSH(implied, entry->name);
        }
    }
    return registry_runtimes(registry, LIST_CONCAT(named, implied), "--runtime");
}

static bool is_installed(Registry *registry, const RuntimeEntry *entry,
                         const StrategyInfo *strategy) {
    const char *name = text_format("%s@%s", strategy->note.name, entry->name);
    if (!text_list_has(registry->installed, name) && !text_list_has(registry->absent, name)) {
        const char *obstacle = entry->runtime ? player_obstacle(entry->runtime, strategy)
                                              : strategy_obstacle(strategy);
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
        if (is_baseline(name) || (wanted && (!for_threads || strategy->thread_safe))) {
            LIST_PUSH(chosen, *strategy);
        }
    }
    if (entry->runtime) {
        players_prebuild(entry->runtime, chosen);
    }
    return LIST_FILTER(each, chosen,
                       is_baseline(each->note.name) || is_installed(registry, entry, each));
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
