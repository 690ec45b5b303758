// What `history` says about a folder of runs.
#ifndef REPORT_CONTENT_HISTORY_HISTORY_H
#define REPORT_CONTENT_HISTORY_HISTORY_H

#include "analysis/change_points.h"
#include "report/document/document.h"

// On stdout; the last line is the outcome.
void history_print(const History *history, const Changelog *log);
// Writes history.json, report.md, report.html and charts/ into `folder`.
void history_write(const History *history, const Changelog *log, const char *folder);
// One for each case that changed, then the trends of all.
void history_add_charts(Document *document, const History *history, const Changelog *log);

#endif
