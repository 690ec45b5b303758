// What each mistake did to each design.
#ifndef REPORT_CONTENT_RUN_MISUSE_H
#define REPORT_CONTENT_RUN_MISUSE_H

#include "report/document/document.h"

TextList misuse_findings(const Run *run);
Chart misuse_chart(const Run *run);
// A row for each design and a column for each mistake.
Table misuse_table(const Run *run, bool checked);

#endif
