// A chart's finding, read off its own rows and lines.
#ifndef REPORT_CONTENT_RUN_ALT_TEXT_H
#define REPORT_CONTENT_RUN_ALT_TEXT_H

#include "report/document/chart.h"

const char *alt_text_of(const Chart *chart);

#endif
