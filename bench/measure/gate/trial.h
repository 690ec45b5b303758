// One case of a gate: the old code and the new, in one scenario.
#ifndef MEASURE_GATE_TRIAL_H
#define MEASURE_GATE_TRIAL_H

#include "analysis/trials.h"
#include "measure/execute/worker.h"

typedef struct {
    Worker worker;                   // its program is the one last built or played
    unsigned layouts[TRIAL_LAYOUTS]; // as program_of_scenario numbers them
    const char *programs[TRIAL_LAYOUTS];
    Case counts;
} Side;

typedef struct {
    const Group *group;
    const RunSpec *spec;
    Side old, new;
    double last_ns; // the old side's latest round; or 0
    // For calibration: the new side's extra work in a frame, for each nanosecond of last_ns.
    double extra_work_per_ns;
} Trial;
typedef LIST_OF(Trial) Trials;

Trial trial_make(const Group *group, const RunSpec *spec, const StrategyInfo *old,
                 const StrategyInfo *new);
// "blaster/queue".
const char *trial_label(const Trial *trial);

// Builds these of each side's layouts, for the trials that are `wanted` (null for all).
void trials_build(Trials trials, const bool *wanted, size_t first_layout, size_t layouts);
// Fills in both sides' counts. A side fails unless it gives the digests of `baseline`.
void trials_count(Trials trials, const StrategyInfo *baseline);
// A side's counts, taken afresh.
Case side_count_again(Side *side);
// Plays the sides in lockstep and decides. A side that fails meanwhile has its failure set.
TrialResult *trials_time(Trials trials, TrialRules rules, bool with_progress);

#endif
