// Tables of other tools' results.
#ifndef REPORT_CONTENT_FOREIGN_TABLES_H
#define REPORT_CONTENT_FOREIGN_TABLES_H

#include "report/content/foreign/result_set.h"
#include "report/document/table.h"

Table foreign_files_table(const ResultSet *set);
// Every benchmark's wall time; with several files, each against the first.
Table foreign_times_table(const ResultSet *set);
Table foreign_failures_table(const ResultSet *set);
Table foreign_counters_table(const ResultSet *set, TextList counters);

#endif
