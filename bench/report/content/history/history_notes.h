// What happened in a history apart from its figures, in sentences, the latest first: new machines
// and compilers, other parameters, and cases that came or went.
#ifndef REPORT_CONTENT_HISTORY_HISTORY_NOTES_H
#define REPORT_CONTENT_HISTORY_HISTORY_NOTES_H

#include "analysis/history.h"

// The history must be sorted.
TextList history_notes(const History *history);

#endif
