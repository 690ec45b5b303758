// Two stored records, case by case. They were not measured in lockstep with each other, so a run's
// time counts only through its ratio to its own baseline.
#ifndef ANALYSIS_COMPARE_H
#define ANALYSIS_COMPARE_H

#include "model/comparison.h"
#include "model/readings.h"

// The default for another tool's times, in which nothing cancels the machine's speed.
#define STORED_TIME_TOLERANCE 0.2

// One of the two is null for a case that came or went.
typedef struct {
    const Reading *old, *new;
} ReadingPair;
typedef LIST_OF(ReadingPair) ReadingPairs;

// The standard error of the logarithm of `judged`, the control included; NaN without an interval.
double reading_error(const Reading *reading);
// Its tracked metrics, and then its counters.
Measures reading_measures(const Reading *reading);
ReadingPairs readings_paired(const Record *old, const Record *new);
// Without notes: see report/content/gate/differences.h.
Comparison compare_records(const Record *old, const Record *new, double tolerance);

#endif
