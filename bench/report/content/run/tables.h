// The tables of frame loops. A brief one fits a terminal.
#ifndef REPORT_CONTENT_RUN_TABLES_H
#define REPORT_CONTENT_RUN_TABLES_H

#include "report/content/run/scope.h"
#include "report/document/table.h"

// One group's cases, the fastest first.
Table ranking_table(const Group *group, bool brief);
// Every case of several groups, with its time, its memory and the named metrics.
Table points_table(GroupList groups, TextList metrics, bool brief);
// What each strategy costs outside its frames: loading, resident memory, a cold process.
Table process_table(GroupList groups);

#endif
