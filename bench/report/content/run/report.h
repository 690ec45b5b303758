// The report of a run whose derived fields are filled in.
#ifndef REPORT_CONTENT_RUN_REPORT_H
#define REPORT_CONTENT_RUN_REPORT_H

#include "model/run.h"
#include "report/document/document.h"

// Puts what was derived from raw samples into the sentences and code that a summary carries.
void run_describe(Run *run);

// With the extras for `figure` and `docs`. The run may be narrowed to some scenarios and
// strategies, with or without the baseline.
Document report_document(const Run *run);
// Writes report.html, report.md and charts/ into `folder`.
void report_write(const Run *run, const char *folder);
// Prints the advice and the studies' answers on stdout, with the detail that fits in 60 lines.
void report_print(const Run *run);

#endif
