// A comparison in words, the same on a terminal, in Markdown and in JUnit.
#ifndef REPORT_CONTENT_GATE_COMPARISON_WORDS_H
#define REPORT_CONTENT_GATE_COMPARISON_WORDS_H

#include "model/comparison.h"
#include "report/document/document.h"

// Bytes are not rounded, or two exact figures could look alike.
const char *figure_show(Unit unit, double value);
// A heading over a list, cut after `most_rows` with a pointer to `file`. Nothing for no lines.
void document_section(Document *document, const char *heading, TextList lines, size_t most_rows,
                      const char *file);

// Its reason and its remark; null if it has neither.
const char *change_remark(const Change *change);
TextList comparison_notes(const Comparison *comparison);
// "+5.1% (+4.0% to +6.3%), from 41.2 µs to 43.3 µs".
const char *change_show(const Change *change);
// One sentence.
const char *comparison_outcome(const Comparison *comparison);
// Everything but the outcome. Each list has the largest changes first, and is cut short.
Document comparison_document(const Comparison *comparison, size_t most_regressions,
                             size_t most_rows);

#endif
