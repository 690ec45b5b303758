#include "measure/plan/registry.h"

#include "base/home.h"

Registry registry_make(const Request *request) {
    Registry registry = {.all = strategies_in(home_source("pools"))};
    FOR_EACH (path, request->pools) {
        LIST_PUSH(registry.all, strategy_of_pool("--pool", *path, request->cflags, request->ldflags,
                                                 registry.all));
    }
    FOR_EACH (path, request->allocators) {
        LIST_PUSH(registry.all, strategy_of_allocator(*path, registry.all));
    }
    return registry;
}

static bool is_installed(Registry *registry, const StrategyInfo *strategy) {
    const char *name = strategy->note.name;
    if (!text_list_has(registry->installed, name) && !text_list_has(registry->absent, name)) {
        TextList *found =
            strategy_is_installed(strategy) ? &registry->installed : &registry->absent;
        LIST_PUSH(*found, name);
    }
    return text_list_has(registry->installed, name);
}

StrategyList registry_choose(Registry *registry, TextList names, const char *origin) {
    TextList known = {0};
    FOR_EACH (strategy, registry->all) {
        LIST_PUSH(known, strategy->note.name);
    }
    LIST_PUSH(known, "all");
    FOR_EACH (name, names) {
        if (!text_list_has(known, *name)) {
            die(STATUS_BAD_INPUT, "%s: unknown strategy '%s'; %s", origin, *name,
                text_suggest(*name, known));
        }
    }
    StrategyList chosen = {0};
    FOR_EACH (strategy, registry->all) {
        bool wanted = names.count == 0 ? strategy->is_default
                                       : text_list_has(names, "all") ||
                                             text_list_has(names, strategy->note.name);
        if ((wanted || strategy->is_users || strategy == registry->all.items) &&
            is_installed(registry, strategy)) {
            LIST_PUSH(chosen, *strategy);
        }
    }
    return chosen;
}

TextList registry_notes(const Registry *registry) {
    TextList notes = {0};
    FOR_EACH (strategy, registry->all) {
        if (text_list_has(registry->absent, strategy->note.name)) {
            LIST_PUSH(notes, text_format("%s is absent, so it has no rows: install %s.",
                                         strategy->note.name,
                                         strategy->package ? strategy->package : "it"));
        }
    }
    return notes;
}

TextList scenario_names(bool only_defaults) {
    TextList names = {0};
    TextList others = {0};
    for (int rank = 0; scenario_at((size_t)rank); ++rank) {
        for (size_t i = 0; scenario_at(i); ++i) {
            if (scenario_at(i)->default_rank == rank + 1) {
                LIST_PUSH(names, scenario_at(i)->name);
            }
        }
    }
    for (size_t i = 0; scenario_at(i) && !only_defaults; ++i) {
        if (!text_list_has(names, scenario_at(i)->name)) {
            LIST_PUSH(others, scenario_at(i)->name);
        }
    }
    text_list_sort(others);
    text_list_add_all(&names, others);
    return names;
}

const Scenario *scenario_find(const char *name) {
    size_t index = 0;
    while (scenario_at(index) && !text_equal(scenario_at(index)->name, name)) {
        ++index;
    }
    return scenario_at(index);
}
