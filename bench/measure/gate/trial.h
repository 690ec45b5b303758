// One case of a gate: the old side and the new, in one game, micro cell, benchmark or command.
#ifndef MEASURE_GATE_TRIAL_H
#define MEASURE_GATE_TRIAL_H

#include "analysis/trials.h"
#include "measure/execute/worker.h"

typedef struct {
    const char *failure, *output; // how it failed, and its last lines; or null

    // Of a pool. A gate of budgets alone has no old strategy.
    const StrategyInfo *strategy;
    Worker workers[TRIAL_LAYOUTS];
    Case counts;
    uint32_t *least_frame_ns;

    Launch launch; // of an outside program
} Side;

typedef struct {
    Sampler sampler; // first, so that a pointer to it is a pointer to this
    Side sides[SIDE_COUNT];
    bool optional;      // the user did not name it, so it counts only if the old side can play it
    bool by_wall_time;  // its sides take turns, and are not compared by processor time
    TextList selection; // the options that choose it alone

    const Group *group; // of a game; or null
    const Group *cell;  // of a micro test; or null
    double last_ns;     // the old side's latest round; or 0
    double extra_work;  // for calibration: see Worker

    size_t occurrence; // among the benchmarks of its name
} Trial;
typedef LIST_OF(Trial) Trials;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declared name
#define FOR_EACH_SIDE(side, trial)                                                                 \
    for (Side *side = (trial)->sides; side < (trial)->sides + SIDE_COUNT; ++side)
// NOLINTEND(bugprone-macro-parentheses)

bool trial_has_failed(const Trial *trial);
// Whether the program ended well. If not, the side has failed.
bool side_check(Side *side, const Outcome *outcome);

// Times those of a part that have two working sides, in its share of the time for the whole.
// `limit` is the user's, or 0.
void trials_time(Trials part, Trials whole, double limit);
// Its failure, or else its timings.
Changes trial_changes(const Trial *trial);

#endif
