// What a report says about the tests of acquire and release, one for each MicroCell.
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
MicroStandings micro_standings(const Run *run, CellList cells);
// The controls of all cells, as one ratio.
Interval micro_control(CellList cells);
// Batch calls are shown, but are nobody's rival: the others get one object at a time.
bool is_batched(const char *strategy);
// The fastest but `strategy`, which may be null.
const MicroCase *micro_rival(const MicroCell *cell, const char *strategy);
// The time of one strategy over another's; with a null `other`, over that of its rival in each
// cell.
Interval micro_ratio(const MicroCell *cell, const char *strategy, const char *other, double alpha);
Interval micro_mean_ratio(CellList cells, const char *strategy, const char *other);
// Against its rival.
Verdict micro_verdict(const Run *run, const MicroCell *cell, const char *strategy);
// What was held, if any cell knows that; small ones do not. Otherwise what was requested.
MetricId micro_memory_metric(CellList cells);
// That figure over the bytes of the live objects.
double micro_memory(const Run *run, MetricId metric, const MicroCell *cell, const MicroCase *item);
// Null if no strategy has figures.
const char *finding_of_micro(const Run *run, CellList cells);

// micro_tables.c
// A row for each strategy, over all the cells.
Table micro_ranking_table(const Run *run, CellList cells);
// A row for each cell: how the user's pool, or else ours, stands against its rival.
Table micro_rival_table(const Run *run, CellList cells);
// A row for each strategy in each cell.
Table micro_cells_table(CellList cells);

// micro_charts.c. The first is called `name`; the others NAME-summary, NAME-scaling and
// NAME-memory.
Charts micro_charts(const Run *run, CellList cells, const char *name);

#endif
