// Where a noisy series changed its level, by a step or by a drift.
//
// Nights are judged in order, each with only the nights before it, so a later night never moves
// an alarm. The latest nights are held against the first nights since the last change: a drift
// then adds up until it shows. No night counts for more than a third of the evidence.
#ifndef ANALYSIS_TREND_H
#define ANALYSIS_TREND_H

#include "analysis/statistics.h"

// The chance, in one night, of a false alarm anywhere in the suite.
#define NIGHTLY_ALPHA 0.001

// The fewest nights that set a level, or confirm a new one.
enum { TREND_MIN_NIGHTS = 3 };

typedef struct {
    double value;  // a logarithm
    double error;  // its standard error within that night
    double rivals; // how many series were watched that night: they share the false alarms
} TrendPoint;
typedef LIST_OF(TrendPoint) TrendPoints;

typedef struct {
    bool drift;
    size_t before, after; // the last point surely at the old level, and the first at the new
    size_t confirmed;     // the point that made it certain
    double from, to;      // the two levels
} Shift;
typedef LIST_OF(Shift) Shifts;

typedef struct {
    Shifts shifts;
    double level;      // since the last shift
    double resolution; // the smallest step that the fewest nights would confirm; NaN while too new
    bool suspect;      // the last point is that far above the level, but nothing confirms it yet
} Trend;

// Of the latest points, from the differences between neighbours, which neither a step nor a drift
// disturbs. It needs two.
double trend_noise(TrendPoints points);
// Levels, `tolerance` and the resolution are logarithms.
Trend trend_of(TrendPoints points, double tolerance);

#endif
