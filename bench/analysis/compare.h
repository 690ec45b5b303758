// Two stored runs, case by case. They were not measured in lockstep with each other, so a time
// counts only through its ratio to the baseline of its own run.
#ifndef ANALYSIS_COMPARE_H
#define ANALYSIS_COMPARE_H

#include "model/comparison.h"
#include "model/readings.h"

double reading_error(const Reading *reading);
Comparison compare_runs(const Run *old_run, const Run *new_run, double tolerance);

#endif
