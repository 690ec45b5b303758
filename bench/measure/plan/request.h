// All that a user has asked to have measured.
#ifndef MEASURE_PLAN_REQUEST_H
#define MEASURE_PLAN_REQUEST_H

#include "model/selection.h"

typedef struct {
    Selection selection; // with studies, it narrows or overrides theirs
    TextList studies;
    const char *map, *queries, *workload, *trace, *window;
    const char *scene, *player;
    const char *game, *start, *recording; // a Godot project, its level, and a recording of it
    double seconds;                       // of that game; 0 unless given
    TextList pools, allocators;           // a pool may be in any language
    TextList with;                        // files and folders that a pool outside C needs
    const char *cflags, *ldflags;
    TextList waived;            // rules of the contract that a user's pool may break
    uint32_t fps, recorded_fps; // 0 unless given
    double slowdown;            // 0 unless given
    TextList costs;             // as --cost gives them
    bool quick;
    size_t shard, shard_count;
    double tolerance;
    double time_limit; // seconds for all the timed rounds; 0 unless given
    double timeout;    // seconds of silence after which a program has hung
} Request;

#endif
