// Which pool to advise, and what it saves each kind. analysis/worth.h says whether that is enough.
#ifndef ANALYSIS_ADVICE_H
#define ANALYSIS_ADVICE_H

#include "analysis/worth.h"
#include "model/run.h"

// The pool that the advice is about, in a summarized group; null if no pool has results.
const Case *best_pool(const Run *run, const Group *group);
// Fills in the advice of a summarized group, and of its kinds. Its last steps are the next two.
void advise(const Run *run, Group *group);
// Shares the advice's `measured` out among the kinds.
void advice_share_out(Group *group);
// Decides from each kind's `measured`, times the slowdown, or from the costs stated for it.
void advice_decide(Group *group);

// The group with the cases of the pass that its advice rests on.
Group advice_pass(const Group *group);
// What these costs would save in the kind's mean frame and its largest burst.
Saving saving_by_costs(const Group *group, const KindUse *kind, StatedCosts costs);
// How many times slower than this machine the user's device is.
double device_slowdown(const Group *group);
bool states_costs(const Group *group);
// A stated cost or a slowdown went into it.
bool advice_is_modelled(const Group *group);
// There is a collector's pause, but none fell in the play that was measured.
bool pause_is_extrapolated(const Group *group);

#endif
