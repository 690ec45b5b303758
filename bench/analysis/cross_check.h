// Two checks of what a gate's short samples found: against full-length runs, and against counts.
#ifndef ANALYSIS_CROSS_CHECK_H
#define ANALYSIS_CROSS_CHECK_H

#include "analysis/trials.h"

// The time of an iteration, in each full-length round so far.
typedef struct {
    Samples ns[SIDE_COUNT];
} FullLength;

typedef enum { AGREEMENT_OPEN, AGREEMENT_YES, AGREEMENT_NO } Agreement;

// Whether they agree with the change that so many short rounds found; open if another is needed. If
// they do, the change's resolution becomes one that holds for a cost that only they would show.
Agreement full_length_judge(Change *sampled, size_t rounds, const FullLength *full);

// What callgrind counts.
typedef struct {
    double instructions;
    double near_misses, far_misses; // of data, in the first and the last cache
    double kernel_ns;
} Work;

// Whether nothing but the place of its code can have slowed work that took `old_ns`.
bool work_is_same(Work old, Work new, double old_ns);

#endif
