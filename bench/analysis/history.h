// Many runs, boiled down to a few numbers for each case and night.
#ifndef ANALYSIS_HISTORY_H
#define ANALYSIS_HISTORY_H

#include "analysis/compare.h"

typedef struct {
    const char *name, *date, *commit, *system;
    double seconds; // since 1970
    size_t arrival; // its place before the nights were sorted
    size_t timed_cases;
} Night;

// Equal texts are the same pointer.
typedef struct {
    size_t night;
    const char *platform;         // machine, compiler and flags
    const char *setting, *digest; // the work that was done
    const char *failure;
    Interval ratio;
    double error; // see reading_error; NaN if there is no ratio to follow
    double counts[COUNT_KINDS];
} Observation;

// One case over the nights.
typedef struct {
    const char *label, *bench, *strategy;
    LIST_OF(Observation) observations;
} Track;

typedef struct {
    LIST_OF(Night) nights;
    LIST_OF(Track) tracks;
    TextList skipped; // why each run that could not be used was not
    TextList texts;   // the one copy of each text in an observation
} History;

// Copies what it keeps, so that the run and its readings can be dropped.
void history_add(History *history, Night night, const Run *run, Readings readings);
// Puts nights, and each track's observations, in order of date.
void history_sort(History *history);

bool observations_share_work(const Observation *a, const Observation *b);

#endif
