// What `gate` and `compare` say about a comparison. Its notes are shown as they are; the smallest
// change that could have been seen is added from each change's resolution.
#ifndef REPORT_CONTENT_GATE_COMPARISON_H
#define REPORT_CONTENT_GATE_COMPARISON_H

#include "model/comparison.h"
#include "report/document/document.h"

// On stdout; the last line is the outcome.
void comparison_print(const Comparison *comparison);
// Writes comparison.json, comparison.md, junit.xml, and report.html with its chart into `folder`.
void comparison_write(const Comparison *comparison, const char *folder);
// Those by themselves. The Markdown is a short table, for a pull request.
const char *comparison_markdown(const Comparison *comparison);
const char *comparison_junit(const Comparison *comparison);
Chart comparison_chart(const Comparison *comparison);

// A full id is cut to twelve digits.
const char *commit_show(const char *commit);

#endif
