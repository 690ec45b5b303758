// A history's charts: one for each case that changed, then the trends of all.
#ifndef REPORT_CONTENT_HISTORY_HISTORY_CHARTS_H
#define REPORT_CONTENT_HISTORY_HISTORY_CHARTS_H

#include "analysis/change_points.h"
#include "report/document/document.h"

void history_add_charts(Document *document, const History *history, const Changelog *log);

#endif
