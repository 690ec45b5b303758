// Measures one scene in its level, by the scripts in scenarios/godot/probe.
#ifndef MEASURE_GODOT_PROBE_H
#define MEASURE_GODOT_PROBE_H

#include "formats/game/recording.h"
#include "formats/json.h"
#include "measure/godot/sources.h"

// Unless the user names another. Idle nodes stay in the tree, which is the cheapest way.
#define PROBED_POOL "hidden"

typedef struct {
    const Project *project;
    const Sources *sources;
    const RecordedScene *scene; // without a level, it is alone in an empty one
    const char *pool;           // its file
    JsonList spent;             // snapshots of the game's own instances
    uint32_t fps;
    bool release;   // whether the game runs in that build
    double batch;   // how many come in one frame
    double seconds; // for the timing
    double timeout;
} Probe;

// Finds what a reused instance keeps, and the reset(), which it leaves in the copy of the project.
// False if not even a new instance works. The scene has its failure then, and if no reset() does.
bool probe_reuse(const Probe *probe, OwnScene *scene);
// With that reset().
void probe_costs(const Probe *probe, OwnScene *scene);

// With no cost known yet.
OwnScene own_scene_new(const char *path);

#endif
