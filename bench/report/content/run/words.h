// Figures and lists as a run's report words them.
#ifndef REPORT_CONTENT_RUN_WORDS_H
#define REPORT_CONTENT_RUN_WORDS_H

#include "report/document/table.h"

static const char TIME_HEADER[] = "time vs " BASELINE;

// "0.94× (0.90–0.97)" and "4.10 µs (3.90–4.31)"; without the brackets if there is no interval.
const char *show_brief(Unit unit, Interval value);
// "a, b, c and 4 more".
const char *join_some(TextList names, size_t most);
// "1 frame", "1,200 frames".
const char *counted(double count, const char *noun);
const char *capitalized(const char *text);
const char *is_or_are(TextList names);

void table_interval(Table *table, Unit unit, Interval value);
// In its colour; "baseline" for the baseline itself.
void table_verdict(Table *table, const char *strategy, Verdict verdict);

#endif
