// Says what a reused instance keeps, and writes the reset() that restores it.
#ifndef MEASURE_GODOT_RESET_H
#define MEASURE_GODOT_RESET_H

#include "measure/godot/snapshots.h"

typedef struct {
    int version;       // of Godot
    json_object *seen; // by the probe, with no reset() of ours
    JsonList spent;    // snapshots of instances as they left the game itself
    bool needs_setup;  // its _ready() fails unless the game has set something first
    TextList assigned; // the names that the project's functions assign to
} Evidence;

typedef struct {
    const char *code;  // null if there is nothing to restore
    TextList left_out; // the keys for which no line can be written
} Reset;

// The keys in which a reused instance differs from a new one.
TextList stale_keys(const Evidence *evidence);
// Why to put the values back is not enough, as a phrase; or null.
const char *why_run_ready(const Evidence *evidence);
// Whether what _ready() does rests on what the game sets before add_child().
bool ready_reads_setup(const Evidence *evidence);
// It either restores what _ready() left, or goes back to before that and runs it again.
Reset reset_write(const Evidence *evidence, bool runs_ready);
// The keys in which a reused instance and a new one differ as they live, where two new ones agree.
TextList keys_that_stray(json_object *seen);
// Whether a script of the scene matches.
bool scripts_match(const Evidence *evidence, const char *pattern);

#endif
