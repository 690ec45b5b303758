// The proof that a gate's sides are two programs: neither runs the other's code.
#ifndef MEASURE_GATE_ISOLATION_H
#define MEASURE_GATE_ISOLATION_H

#include "measure/gate/gate.h"

// The text, naming the revision's tree wherever it named the working tree.
const char *text_at(const Revision *revision, const char *text);
// The variables that differ there. Once it is `built`, a path that it lacks is left as it is.
TextList environment_at(const Revision *revision, bool built);

// With one of poolbench's libraries, ahead of any that it preloads already.
Launch with_preloaded(Launch launch, const char *library);

// Has a side of a pool play in the revision's tree, with what it loads from there. `scene` is that
// of --scene, or null.
void side_move(Side *side, const Revision *revision, const char *scene);

// What one side opens while it builds or runs alone. Without a revision there is nothing to see.
typedef struct {
    int events;           // from inotify, for the old side; or -1
    Params folders;       // by the number of their watch
    const char *problem;  // why not all of them are watched; or null
    const char *load_log; // a folder, for the new side; or null
} Watch;

Watch watch_start(const Gating *gating, SideId side);
// Also sees the files that it opens, and not only its libraries. AddressSanitizer refuses this.
Launch watched(const Watch *watch, Launch launch);
// The gate cannot pass if the old side opened a changed file of the working tree, or if the old
// build wrote one that the new side loaded or has among its `arguments`.
void watch_finish(Gating *gating, const Watch *watch, TextList arguments);

// Notes it if these files have the same bytes. Returns whether all that they load is the same too.
bool sides_are_same(Gating *gating, const char *old, const char *new);

#endif
