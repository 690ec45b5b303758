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

// "allocations in play", for play_allocations.
const char *measure_words(const char *measure);
// Its reason and its remark; null if it has neither.
const char *change_remark(const Change *change);
TextList comparison_notes(const Comparison *comparison);
// "+5.1% (+4.0% to +6.3%)".
const char *ratio_show(Interval ratio);
// "+5.1% (+4.0% to +6.3%), from 41.2 µs to 43.3 µs".
const char *change_show(const Change *change);
// What --bisect found, as a sentence; or null.
const char *change_blame(const Change *change);
// One sentence.
const char *comparison_outcome(const Comparison *comparison);
// "Old: a. New: b."
const char *comparison_sides(const Comparison *comparison);
// The largest first.
Changes changes_with(const Comparison *comparison, ChangeOutcome outcome);
// Adds the changes and the notes. Each list is cut short; with no limit on rows, as on a page, it
// is a table.
void comparison_describe(Document *document, const Comparison *comparison, size_t most_rows);

#endif
