// Whether two figures differ. Each answer here is verdict_of an interval, as compare_cases gives it
// within one group, so no two sentences of a report can disagree.
#ifndef ANALYSIS_SIGNIFICANCE_H
#define ANALYSIS_SIGNIFICANCE_H

#include "analysis/summary.h"

// Batch calls are shown, but are nobody's rival: the others get one object at a time.
bool is_batched(const char *strategy);
// The fastest but `strategy`, which may be null; null if there is none. Nor is the floor a rival,
// or a pool whose objects move.
const Case *rival_in(const Run *run, const Group *group, const char *strategy);
// The rival that does best against it over all the groups; null if there is none.
const char *rival_over(const Run *run, GroupList groups, const char *strategy);
// The time of one strategy over another's, as a geometric mean of the groups that have both. With
// a null `other`, over that of its rival in each.
PairedComparison compare_over(const Run *run, GroupList groups, const char *strategy,
                              const char *other);

// From a figure of one group to that of another. Here `slower` is a rise, and `faster` a fall.
typedef struct {
    Interval rise;
    Verdict verdict;
} Difference;
Difference difference_between(const Run *run, const Metric *metric, Interval from, Interval to);

// The two sizes between which a strategy's ratio to the baseline grows most, if that is clear and
// at least threefold; else they are null.
typedef struct {
    const Group *small, *large;
} Growth;
Growth steepest_growth(const Run *run, const StrategyNote *strategy);
// The objects that its pool holds there.
double pool_size(const Group *group, const char *strategy);

#endif
