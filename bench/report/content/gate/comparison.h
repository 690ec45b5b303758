// What `gate` and `compare` say about a comparison. Its notes are shown as they are; the smallest
// change that could have been seen is added from each change's resolution.
#ifndef REPORT_CONTENT_GATE_COMPARISON_H
#define REPORT_CONTENT_GATE_COMPARISON_H

#include "model/comparison.h"

// On stdout; the last line is the outcome.
void comparison_print(const Comparison *comparison);
// Writes comparison.json, comparison.md, junit.xml, and report.html with its chart into `folder`.
void comparison_write(const Comparison *comparison, const char *folder);

#endif
