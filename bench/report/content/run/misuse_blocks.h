// What each mistake did to each design, as a chart and as tables.
#ifndef REPORT_CONTENT_RUN_MISUSE_BLOCKS_H
#define REPORT_CONTENT_RUN_MISUSE_BLOCKS_H

#include "report/document/document.h"

Chart misuse_chart(const Run *run);
// A row for each design and a column for each mistake. A brief one fits a terminal.
Table misuse_table(const Run *run, bool checked, bool brief);

#endif
