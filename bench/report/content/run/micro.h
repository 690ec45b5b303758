// What a report says about the tests of acquire and release, the groups of the scenario `micro`.
#ifndef REPORT_CONTENT_RUN_MICRO_H
#define REPORT_CONTENT_RUN_MICRO_H

#include "report/content/run/scope.h"
#include "report/document/document.h"

// micro_standing.c
typedef struct {
    const char *strategy;
    Interval pair_ns, ratio; // geometric means over the cells; NaN if it failed in any
    double memory;           // likewise, of micro_memory where that is known
    size_t faster, slower;   // cells with that verdict against the baseline
    size_t wins;             // cells where it is clearly faster than every rival
    bool rough;              // it was cut short in some cell
} MicroStanding;
typedef LIST_OF(MicroStanding) MicroStandings;

// The fastest first.
MicroStandings micro_standings(const Run *run, GroupList cells);
// The controls of all cells, as one ratio.
Interval micro_control(GroupList cells);
// What was held, if any cell knows that; small ones do not. Otherwise what was requested.
MetricId micro_memory_metric(GroupList cells);
// That figure over the bytes of the live objects.
double micro_memory(const Run *run, MetricId metric, const Group *cell, const Case *item);
// Null if no strategy has figures.
const char *finding_of_micro(const Run *run, GroupList cells);

// micro_tables.c
// A row for each strategy, over all the cells.
Table micro_ranking_table(const Run *run, GroupList cells);
// A row for each cell: how the user's pool, or else ours, stands against its rival.
Table micro_rival_table(const Run *run, GroupList cells);
// A row for each strategy in each cell.
Table micro_cells_table(GroupList cells);

// micro_charts.c. The first is called `name`; the others NAME-summary, NAME-scaling and
// NAME-memory.
Charts micro_charts(const Run *run, GroupList cells, const char *name);

#endif
