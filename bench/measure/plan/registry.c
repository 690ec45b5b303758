#include "measure/plan/registry.h"

#include "base/home.h"

Roster roster_make(const Request *request) {
    Roster roster = {.all = contenders_in(home_source("pools"))};
    FOR_EACH (path, request->pools) {
        LIST_PUSH(roster.all, contender_of_pool("--pool", *path, request->cflags, request->ldflags,
                                                roster.all));
    }
    FOR_EACH (path, request->allocators) {
        LIST_PUSH(roster.all, contender_of_allocator(*path, roster.all));
    }
    return roster;
}

static bool is_installed(Roster *roster, const Contender *contender) {
    const char *name = contender->note.name;
    if (!text_list_has(roster->installed, name) && !text_list_has(roster->absent, name)) {
        TextList *found = contender_is_installed(contender) ? &roster->installed : &roster->absent;
        LIST_PUSH(*found, name);
    }
    return text_list_has(roster->installed, name);
}

Contenders roster_choose(Roster *roster, TextList names, const char *origin) {
    TextList known = {0};
    FOR_EACH (contender, roster->all) {
        LIST_PUSH(known, contender->note.name);
    }
    LIST_PUSH(known, "all");
    FOR_EACH (name, names) {
        if (!text_list_has(known, *name)) {
            die(STATUS_BAD_INPUT, "%s: unknown strategy '%s'; %s", origin, *name,
                text_suggest(*name, known));
        }
    }
    Contenders chosen = {0};
    FOR_EACH (contender, roster->all) {
        bool wanted = names.count == 0 ? contender->is_default
                                       : text_list_has(names, "all") ||
                                             text_list_has(names, contender->note.name);
        if ((wanted || contender->is_users || contender == roster->all.items) &&
            is_installed(roster, contender)) {
            LIST_PUSH(chosen, *contender);
        }
    }
    return chosen;
}

TextList roster_notes(const Roster *roster) {
    TextList notes = {0};
    FOR_EACH (contender, roster->all) {
        if (text_list_has(roster->absent, contender->note.name)) {
            LIST_PUSH(notes, text_format("%s is absent, so it has no rows: install %s.",
                                         contender->note.name,
                                         contender->package ? contender->package : "it"));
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
