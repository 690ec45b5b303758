// How each strategy stands over a set of micro cells.
#ifndef REPORT_CONTENT_RUN_MICRO_STANDING_H
#define REPORT_CONTENT_RUN_MICRO_STANDING_H

#include "report/content/run/scope.h"

typedef struct {
    const char *strategy;
    double pair_ns, ratio; // geometric means over the cells; NaN if it failed in any
    double memory;         // likewise, of micro_memory
    size_t wins, losses;   // cells where it is the fastest, and where slower than the baseline
    bool rough;            // it was cut short in some cell
} MicroStanding;
typedef LIST_OF(MicroStanding) MicroStandings;

// The fastest first.
MicroStandings micro_standings(CellList cells);
TextList standings_strategies(MicroStandings standings);

// Peak bytes over those of the live objects.
double micro_memory(const MicroCell *cell, const MicroCase *item);
// Batch calls are shown, but never said to win: the rivals get one object at a time.
bool is_batched(const char *strategy);
// Of those that are not batched, leaving out `except` (or null). Null if none has a figure.
const MicroCase *micro_fastest(const MicroCell *cell, const char *except);

// Null if no strategy has figures.
const char *finding_of_micro(CellList cells);

#endif
