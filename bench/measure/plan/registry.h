// Which runtimes, strategies and scenarios there are, and which of them a selection means.
#ifndef MEASURE_PLAN_REGISTRY_H
#define MEASURE_PLAN_REGISTRY_H

#include "engine/scenario.h"
#include "measure/build/runtimes.h"
#include "measure/plan/request.h"

// A runtime and its strategies: the baseline, the other built-in ones, then the user's.
typedef struct {
    const char *name;
    const Runtime *runtime; // null for C
    StrategyList strategies;
    bool has_users; // a pool, an allocator, a scene or a player was given for it
} RuntimeEntry;
typedef LIST_OF(const RuntimeEntry *) RuntimeEntries;

typedef struct {
    LIST_OF(RuntimeEntry) runtimes; // C first
    TextList installed, absent;     // strategies that were asked about
    TextList notes;                 // a sentence for all that was wanted and is absent
    OwnGame own;                    // what was found of --scene
} Registry;

Registry registry_make(const Request *request);
// What to install; null if nothing.
const char *entry_missing(const RuntimeEntry *entry);
// They have this name, or "all".
bool names_include(TextList names, const char *name);

// The runtimes of these names or folders, installed or not: "all" for all, "common" for C and those
// that say so, none for C. Here and below, `origin` starts the message about an unknown name.
RuntimeEntries registry_runtimes(const Registry *registry, TextList names, const char *origin);
// Those of --runtime and those that the user's own files are for; else C. One that is missing and
// was named, or is the only one for a file, ends the program with status 3.
RuntimeEntries registry_requested_runtimes(const Registry *registry, const Request *request);

// Ends the program unless each name is a strategy of one of these runtimes.
void strategy_names_check(RuntimeEntries runtimes, TextList names, const char *origin);
// The baseline, those named (the defaults if none are; "all" for all) and the user's own, less any
// that are not installed. With `for_threads`, of the thread-safe ones, which are all defaults then.
StrategyList registry_choose(Registry *registry, const RuntimeEntry *entry, TextList names,
                             bool for_threads);

// Those of a default run first, in its order.
TextList scenario_names(bool only_defaults);
// Null for an unknown name.
const Scenario *scenario_find(const char *name);

#endif
