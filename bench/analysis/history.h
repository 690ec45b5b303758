// Many records, boiled down to a few numbers for each case and night. All texts are interned, so
// equal ones are the same pointer.
#ifndef ANALYSIS_HISTORY_H
#define ANALYSIS_HISTORY_H

#include "base/names.h"
#include "model/readings.h"

typedef struct {
    const char *name, *commit, *system;
    double seconds; // since 1970
    bool undated;   // `seconds` is only when its file was last changed
    double method;
    size_t arrival; // its place before the nights were sorted
    size_t timed_cases;
} Night;

typedef struct {
    size_t night;
    const char *machine, *build;
    const char *setting, *digest; // the work that was done
    const char *failure;
    Interval value; // NaN if there is nothing to follow that night
    double error;   // of a time: see reading_error
} Observation;

// One figure of one case over the nights.
typedef struct {
    const char *label, *group, *strategy;
    const Metric *count; // null for the case's time, with which go its failures
    Unit unit;
    LIST_OF(Observation) observations;
} Track;

typedef struct {
    LIST_OF(Night) nights;
    LIST_OF(Track) tracks;
    NameIndex keys;   // of the tracks
    TextList skipped; // why each run that could not be used was not
} History;

// Copies what it keeps, so that the record can be dropped.
void history_add(History *history, Night night, const Record *record);
// Puts nights, and each track's observations, in order of date.
void history_sort(History *history);

// Whether it is the newest night. A team may leave a file for each of its benchmark programs, so
// for another tool the track's last of the past few hours counts too.
bool history_is_tonight(const History *history, const Track *track, const Night *night);
bool observations_share_work(const Observation *a, const Observation *b);

#endif
