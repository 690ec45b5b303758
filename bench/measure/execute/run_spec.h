// One game with one set of parameters, as a measured program is asked to play it.
#ifndef MEASURE_EXECUTE_RUN_SPEC_H
#define MEASURE_EXECUTE_RUN_SPEC_H

#include "engine/scenario.h"
#include "measure/build/runtimes.h"

// The parameter that only tapes have.
#define LEVEL_OBJECTS "level_objects"
// A program may be slow without having hung.
#define PATIENCE_PER_SECOND_OF_PLAY 5

// A game as players get it.
typedef struct {
    Tape tape;
    Samples digests; // the C player's, for each frame
    Samples live;    // objects alive after each frame
    double releases;
} Recording;

typedef struct {
    const Scenario *scenario;
    const Runtime *runtime; // null for C
    Params params;
    TextList arguments; // all that follows the mode on a scenario program's command line
    uint32_t frames;
    KindUses kinds;             // their names and notes; with a recording, their use too
    const Recording *recording; // outside C
    GameCost cost;
    double timeout;   // seconds of silence after which a program has hung
    double seconds;   // the time allowed for its rounds
    bool looks_early; // it may stop sooner; see analysis/looks.h
} RunSpec;

// Whole processes take turns: threads need all cores, and not every player can hand over.
static inline bool run_spec_alternates(const RunSpec *spec) {
    return spec->runtime ? !spec->runtime->turns : spec->cost.threaded;
}

// Plays the game in C, and fills in the spec's recording, the use of its kinds, and what a pass
// costs in its runtime. A game too large for that ends the program with status 2.
void run_spec_record(RunSpec *spec);
// The same game with each kind pre-warmed to its peak, recorded again if it was recorded.
RunSpec run_spec_prewarmed(const RunSpec *spec, KindUses kinds);

#endif
