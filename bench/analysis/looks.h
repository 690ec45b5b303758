// The one stopping rule: when to look at an interval while rounds are still being added. Stopping
// on what a look shows would inflate false alarms, so there are few looks, and the chance of error
// is split among them.
#ifndef ANALYSIS_LOOKS_H
#define ANALYSIS_LOOKS_H

#include "model/run.h"

enum { FIRST_LOOK = 12, PLANNED_LOOKS = 6, MAX_ROUNDS = FIRST_LOOK << (PLANNED_LOOKS - 1) };

// Each look has twice the rounds of the one before.
static inline bool is_look(size_t rounds) {
    size_t multiple = rounds / FIRST_LOOK;
    return multiple > 0 && rounds % FIRST_LOOK == 0 && (multiple & (multiple - 1)) == 0;
}

// For a 5% chance of any wrong interval among them all. One more look is for when time runs out.
static inline double alpha_for_each(size_t comparisons) {
    return 0.05 / (double)((PLANNED_LOOKS + 1) * (comparisons > 0 ? comparisons : 1));
}

// Gives each group of a planned run its share of that chance.
void share_out_alpha(Run *run);
// Then, before it is measured: whether a group is looked at before its time is up. If so, its share
// is split among the looks.
bool plan_early_looks(Group *group, double rounds_in_its_time);
size_t min_rounds(const Group *group, bool quick);
// Whether the group has had enough. `overtime` is the seconds past its allowance, or below zero.
bool rounds_suffice(const Run *run, Group *group, bool looks_early, double overtime);

#endif
