// What changed in a history, when, and whether the code is to blame.
#ifndef ANALYSIS_CHANGE_POINTS_H
#define ANALYSIS_CHANGE_POINTS_H

#include "analysis/history.h"

// Of one count of one case. One that changes more often than this is not worth following back.
enum { MAX_COUNT_CHANGES = 20 };

typedef struct {
    const Track *track;
    const char *measure; // "time", "failure" or the name of a count
    Unit unit;
    double from, to; // time is its ratio to the baseline; a failure goes from 0 to 1
    bool drift;
    const Night *before, *after; // the last surely without the change, and the first surely with it
    const Night *confirmed;
    const char *detail; // of a failure
    const char *excuse; // why the code is not blamed; or null
} ChangePoint;
typedef LIST_OF(ChangePoint) ChangePoints;

typedef struct {
    ChangePoints points; // the latest confirmed first
    TextList suspects;   // slow in the newest run, and not yet confirmed
    Samples resolutions; // of the times in the newest run that have enough nights, as fractions
    double tolerance;
    size_t alarms; // regressions that the newest run confirms
} Changelog;

// The history must be sorted.
Changelog change_points_of(const History *history, double tolerance);

bool change_point_is_regression(const ChangePoint *point);
// Only the newest run raises one, so that an old regression does not keep a job failing.
bool change_point_is_alarm(const History *history, const ChangePoint *point);

#endif
