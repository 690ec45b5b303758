// The tables of micro cells.
#ifndef REPORT_CONTENT_RUN_MICRO_TABLES_H
#define REPORT_CONTENT_RUN_MICRO_TABLES_H

#include "report/content/run/scope.h"
#include "report/document/table.h"

// A row for each strategy, over all the cells. It fits a terminal.
Table micro_ranking_table(CellList cells);
// A row for each cell: how the user's pool, or else ours, stands against the best of the rest.
Table micro_pair_table(const Run *run, CellList cells);
// A row for each strategy in each cell.
Table micro_cells_table(CellList cells);

#endif
