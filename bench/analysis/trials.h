// How a gate decides on time: which case gets the next round, when a case is settled, and what
// must be confirmed. Rounds come from a Sampler, so that tests can supply them without a clock.
#ifndef ANALYSIS_TRIALS_H
#define ANALYSIS_TRIALS_H

#include "model/comparison.h"

// Rounds take turns among this many builds of each side. Their code starts at every eighth byte of
// a cache line, so what a change gains or loses by only moving code cancels out.
enum { TRIAL_LAYOUTS = 8 };

typedef enum { SIDE_OLD, SIDE_NEW, SIDE_COUNT } SideId;
typedef enum { TIMING_TIME, TIMING_WORST_FRAME, TIMING_LOAD, TIMING_COUNT } Timing;

typedef struct {
    double ns[SIDE_COUNT][TIMING_COUNT]; // 0 for what this kind of case does not measure
    double seconds;                      // that the round took
    bool failed;                         // a side did, which ends the case
} TrialRound;

typedef struct Sampler Sampler;
struct Sampler {
    TrialRound (*play)(Sampler *sampler, size_t layout);
    const char *label;
    double tolerance;
    double seconds;      // its share of the time, which others get if it is settled sooner
    double min_seconds;  // before which it is not cleared, while there is time
    bool has_rare_costs; // its rounds may differ in what they do, so a slow one may be no noise

    // Set by trials_decide.
    Changes changes; // one for each timing, or none if a side failed
    size_t rounds;   // behind them
};
typedef LIST_OF(Sampler *) Samplers;

typedef struct {
    double seconds; // for all rounds, the confirming ones too; 0 for the sum of the shares
    size_t suite;   // the cases over which false alarms are controlled
    void (*on_progress)(double done); // or null
} TrialRules;

void trials_decide(Samplers samplers, TrialRules rules);
// A regression is a finding. Short of one, a gate can't tell when a change bars it from passing, or
// when over a quarter of the cases are unclear in one timing.
Status gate_status(Changes changes);

#endif
