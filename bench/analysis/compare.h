// Two stored records, case by case. They were not measured in lockstep with each other, so a run's
// time counts only through its ratio to its own baseline.
#ifndef ANALYSIS_COMPARE_H
#define ANALYSIS_COMPARE_H

#include "model/comparison.h"
#include "model/readings.h"

// One of the two is null for a case that came or went.
typedef struct {
    const Reading *old, *new;
} ReadingPair;
typedef LIST_OF(ReadingPair) ReadingPairs;

// The standard error of the logarithm of `judged`, the control included; NaN without an interval.
double reading_error(const Reading *reading);
// Its tracked metrics, and then its counters.
Measures reading_measures(const Reading *reading);
// A count, as far as it takes to tell whether it has changed.
typedef struct {
    double value, slack, iterations; // see Measure
} Count;
bool counts_differ(Count a, Count b);
// Whether a machine that slowed down would explain these ratios of another tool's new times to old.
bool all_slower(Samples ratios, double least);

ReadingPairs readings_paired(const Record *old, const Record *new);
// A `tolerance` of NaN is the usual one for such records.
// Without notes: see report/content/gate/differences.h.
Comparison compare_records(const Record *old, const Record *new, double tolerance);

#endif
