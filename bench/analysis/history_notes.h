// What happened in a history apart from its figures, in sentences, the latest first: new machines
// and compilers, other parameters, and cases that came or went.
#ifndef ANALYSIS_HISTORY_NOTES_H
#define ANALYSIS_HISTORY_NOTES_H

#include "analysis/history.h"

// The history must be sorted.
TextList history_notes(const History *history);

#endif
