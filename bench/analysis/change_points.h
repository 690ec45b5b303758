// What changed in a history, when, and whether the code is to blame.
#ifndef ANALYSIS_CHANGE_POINTS_H
#define ANALYSIS_CHANGE_POINTS_H

#include "analysis/history.h"

// What else changed on the same night, so that the code is not blamed.
typedef enum {
    CAVEAT_NONE,
    CAVEAT_COMPILER,
    CAVEAT_SYSTEM,
    CAVEAT_MACHINE,
    CAVEAT_ALL_SLOWER,
    CAVEAT_METHOD,
    CAVEAT_ODD_RUN // the count only went back to where it was
} Caveat;

typedef enum { SHIFT_STEP, SHIFT_DRIFT, SHIFT_FAILURE } ShiftKind;

typedef struct {
    const Track *track;
    ShiftKind kind;
    double from, to;             // a failure goes from 0 to 1
    const Night *before, *after; // the last surely without the change, and the first surely with it
    const Night *confirmed;
    bool from_base; // it began at the old side of the gate `before`, not at its new side
    const char *failure;
    Caveat caveat;
    bool alarm;    // a regression that the newest run confirms: an old one keeps no job failing
    bool standing; // any other change for the worse that has not been undone
} ChangePoint;
typedef LIST_OF(ChangePoint) ChangePoints;

// Slow in the newest run, and not yet confirmed.
typedef struct {
    const Track *track;
    double ratio; // to its usual time
} Suspect;

typedef struct {
    ChangePoints points; // the latest confirmed first
    LIST_OF(Suspect) suspects;
    Samples resolutions; // of the times in the newest run that have enough nights, as fractions
    double tolerance;
    size_t alarms, standing;
} Changelog;

// The history must be sorted.
Changelog change_points_of(const History *history, double tolerance);

bool change_point_is_regression(const ChangePoint *point);

#endif
