// From what was measured to what is derived; model/run.h says which field is which.
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "analysis/statistics.h"
#include "model/run.h"

// The COMBINE_FRAMES metrics.
void summarize_frames(const Group *group, Case *item, FrameSeries frames);
// A case by itself: its sampled metrics, and its mean frame.
void summarize_case(const Group *group, Case *item);
// Each case, and its ratio and verdict against the baseline, from the rounds so far.
void summarize_group(Group *group, double tolerance);
// All the rest, the advice included.
void summarize_run(Run *run);

// Any two cases of a group, from their paired rounds: the time of `a` over that of `b`.
typedef struct {
    Interval ratio;
    Verdict verdict;
} PairedComparison;
PairedComparison compare_cases(const Group *group, const Case *a, const Case *b, double tolerance);

#endif
