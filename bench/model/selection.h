// What to measure, as a command line or one part of a study asks for it.
#ifndef MODEL_SELECTION_H
#define MODEL_SELECTION_H

#include "model/run.h"

// Not scenarios with a frame loop, but selected like them.
#define MICRO_SCENARIO "micro"
#define MISUSE_SCENARIO "misuse"
// As --runtime spells the runtime that a group or a strategy leaves null.
#define C_RUNTIME "c"

typedef struct {
    const char *key;
    TextList values;
} Sweep;
typedef LIST_OF(Sweep) Sweeps;

typedef struct {
    const char *label; // null for the only point of a selection with no sweep
    Params params;
    Params swept;
} SelectedPoint;
typedef LIST_OF(SelectedPoint) SelectedPoints;

typedef struct {
    const char *origin;                       // for messages: a study's file and line; or null
    const char *study, *part;                 // null outside a study
    TextList scenarios, strategies, runtimes; // empty for the defaults
    Params settings;
    Sweeps sweeps;         // every combination of their values is a point
    SelectedPoints points; // or the points are named one by one
    double seconds;        // the time allowed for each point; 0 for the default
} Selection;

// "key=value", and "key=v1,v2". A later one replaces an earlier one with its key.
bool setting_parse(const char *text, Params *settings, Error *error);
bool sweep_parse(const char *text, Sweeps *sweeps, Error *error);

double sweeps_point_count(Sweeps sweeps);
// With the last sweep changing fastest. No sweeps give one point.
SelectedPoints sweeps_points(Sweeps sweeps);

#endif
