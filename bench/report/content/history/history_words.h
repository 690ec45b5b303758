// A change point in words, for lists and for charts.
#ifndef REPORT_CONTENT_HISTORY_HISTORY_WORDS_H
#define REPORT_CONTENT_HISTORY_HISTORY_WORDS_H

#include "analysis/change_points.h"

// "blaster/queue, time: a step of +8.1%, from 0.910× none to 0.984× none; commits 1a2b..3c4d
// (...)".
const char *change_point_show(const ChangePoint *point);

#endif
