// From what was measured to what is derived; model/run.h says which field is which.
#ifndef ANALYSIS_SUMMARY_H
#define ANALYSIS_SUMMARY_H

#include "model/run.h"

#define DEFAULT_TOLERANCE 0.02

// A case with nothing known about it yet.
Case case_new(const char *strategy);
MicroCase micro_case_new(const char *strategy);

void summarize_frames(const Group *group, Case *item, FrameSeries frames);
// Ratios and verdicts, from the rounds so far.
void summarize_group(Group *group, double tolerance);
// All the rest, once every case's frames are summarized.
void summarize_run(Run *run);

// Any two cases of a group, from their paired rounds: the time of `a` over that of `b`.
typedef struct {
    Interval ratio;
    Verdict verdict;
} PairedComparison;
PairedComparison compare_cases(const Group *group, const Case *a, const Case *b, double tolerance);

#endif
