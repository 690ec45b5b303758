// Many records, boiled down to a few numbers for each case and night. All texts are interned, so
// equal ones are the same pointer.
#ifndef ANALYSIS_HISTORY_H
#define ANALYSIS_HISTORY_H

#include "base/names.h"
#include "model/readings.h"

typedef struct {
    const char *name, *commit, *system;
    const char *base; // the commit of a gate's old side; or null
    double seconds;   // since 1970
    bool undated;     // `seconds` is only when its file was last changed
    double method;
    size_t arrival; // its place before the nights were sorted
    size_t timed_cases;
} Night;

// What a gate found of one figure.
typedef struct {
    Interval ratio;
    double old_value;
    double tolerance; // the gate's, where the case has a wider one than the others; else 0
    ChangeOutcome outcome;
} Pairing;

typedef struct {
    size_t night;
    const char *machine, *build;
    const char *setting, *digest; // the work that was done
    const char *failure;
    Interval value; // NaN if there is nothing to follow that night; for a gate's time see chain.h
    double error;   // of a time: see reading_error
    double divisor; // see Reading for a time, and a Measure's iterations for a count
    const Pairing *pairing; // or null
} Observation;

// One figure of one case over the nights.
typedef struct {
    const char *label, *group, *strategy;
    const char *count, *count_label; // null for the case's time, with which go its failures
    Unit unit;
    double slack; // see Measure
    bool foreign; // it is another tool's
    LIST_OF(Observation) observations;
} Track;
typedef LIST_OF(Track) Tracks;

typedef struct {
    LIST_OF(Night) nights;
    Tracks tracks;
    NameIndex keys;   // of the tracks
    TextList skipped; // why each run that could not be used was not
    bool of_gates;
    size_t gates_left_out; // beside runs
} History;

// Copies what it keeps, so that the record can be dropped.
void history_add(History *history, Night night, const Record *record);
// Puts nights, and each track's observations, in order of date, and brings its times to one scale.
void history_sort(History *history);

// Whether it is the newest night. A team may leave a file for each of its benchmark programs, so
// for gates and other tools the track's last of the past few hours counts too. So do all the gates
// of the newest commit, until a later night finds none newer.
bool history_is_tonight(const History *history, const Track *track, const Night *night);
bool observations_share_work(const Observation *a, const Observation *b);

#endif
