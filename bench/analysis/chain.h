// A history of gates. Each gives a precise ratio between two commits, and their product is the
// trend.
//
// A gate carries on from the latest one that ended at its old commit, or starts where an earlier
// one with that old commit started. If there is neither, it carries on from the gate before it.
#ifndef ANALYSIS_CHAIN_H
#define ANALYSIS_CHAIN_H

#include "analysis/history.h"

// How many gates back a drift is looked for, and for how many one alarm speaks.
enum { CHAIN_WINDOW = 28 };

typedef struct {
    bool drift;
    const Observation *first, *last; // from the old side of one gate to the new side of another
    const Observation *confirmed;
    double from, to;
} ChainShift;
typedef LIST_OF(ChainShift) ChainShifts;

// Whether both are known and the same. Uncommitted work equals nothing.
bool commits_equal(const char *a, const char *b);

// Makes each value of a sorted track of times its ratio to the first gate's old side, with a 95%
// interval. Of two gates that end at one commit, the later gives the value.
void chain_levels(const History *history, Track *track);
// The latest of those.
Interval chain_level(const Track *track);
// What the gates found, and the drifts that none of them could see alone.
ChainShifts chain_shifts(const History *history, const Track *track, double tolerance);

#endif
