// The tables of games. A column with nothing to show is left out.
#ifndef REPORT_CONTENT_RUN_TABLES_H
#define REPORT_CONTENT_RUN_TABLES_H

#include "report/content/run/scope.h"
#include "report/document/table.h"

// One group's times, the fastest first; and its memory and load time.
Table ranking_table(const Group *group);
Table memory_table(const Group *group);
// Every case of several groups, with the named metrics. The ratio, which is the default, brings
// the verdict and the saving with it.
Table points_table(GroupList groups, TextList metrics);
// What each strategy costs as a whole process.
Table process_table(GroupList groups);

#endif
