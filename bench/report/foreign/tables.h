// Tables of other tools' results.
#ifndef REPORT_FOREIGN_TABLES_H
#define REPORT_FOREIGN_TABLES_H

#include "report/foreign/lineup.h"
#include "report/table.h"

Table foreign_files_table(const Lineup *lineup);
// Every benchmark's wall time; with several files, each against the first.
Table foreign_times_table(const Lineup *lineup);
Table foreign_failures_table(const Lineup *lineup);
Table foreign_counters_table(const Lineup *lineup, TextList counters);

#endif
