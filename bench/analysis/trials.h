// How a gate decides on time: which case gets the next round, when a case is settled, and what
// must be confirmed. Rounds come from a Sampler, so that tests can supply them without a clock.
#ifndef ANALYSIS_TRIALS_H
#define ANALYSIS_TRIALS_H

#include "model/comparison.h"

// A stage's rounds take turns among this many builds of each side, laid out differently.
enum { STAGE_LAYOUTS = 3, TRIAL_LAYOUTS = 2 * STAGE_LAYOUTS };

typedef struct {
    double old_ns, new_ns; // NaN if a side has failed: the trial then ends
    double seconds;        // that the round took
} TrialRound;

typedef struct Sampler Sampler;
struct Sampler {
    // Before a stage, with the trials that are in it and the first of its layouts. Optional.
    void (*prepare)(Sampler *sampler, const bool *playing, size_t first_layout, double seconds);
    TrialRound (*play)(Sampler *sampler, size_t trial, size_t layout);
};

typedef struct {
    double tolerance;
    double seconds; // for all rounds, the confirming ones too
    size_t suite;   // the cases over which false alarms are controlled
} TrialRules;

typedef struct {
    ChangeOutcome outcome;
    Interval ratio;        // new over old; of the confirming run, if there was one
    double old_ns, new_ns; // of a whole round
    double resolution;
    size_t rounds;
    ChangeReason reason;
} TrialResult;

// One result for each of `count` trials.
TrialResult *trials_decide(Sampler *sampler, size_t count, TrialRules rules);
// A regression is a finding. A gate can't tell when over a quarter of its trials are unclear, or
// none was judged.
Status trials_status(const TrialResult *results, size_t count);

#endif
