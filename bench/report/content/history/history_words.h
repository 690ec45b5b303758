// A history in sentences. It must be sorted.
#ifndef REPORT_CONTENT_HISTORY_HISTORY_WORDS_H
#define REPORT_CONTENT_HISTORY_HISTORY_WORDS_H

#include "analysis/change_points.h"

// "2026-01-31", in UTC.
const char *night_day(const Night *night);
// Why the code is not blamed, or how the case fails; or null.
const char *change_point_remark(const ChangePoint *point);
// "2026-01-31: blaster/queue became 8.1% slower, from 0.910× none to 0.984× none, in commits a..b."
const char *change_point_show(const ChangePoint *point);
// What happened apart from the figures, the latest first: new machines and compilers, other
// parameters, and cases that came or went.
TextList history_notes(const History *history);

#endif
