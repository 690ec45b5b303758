// Figures, names and lists as a run's report words them.
#ifndef REPORT_CONTENT_RUN_WORDS_H
#define REPORT_CONTENT_RUN_WORDS_H

#include "base/units.h"
#include "report/document/document.h"

// "0.94× (0.90–0.97)" and "4.10 µs (3.90–4.31)"; without the brackets if there is no interval.
const char *show_brief(Unit unit, Interval value);
// Two digits, and up to days, for what is only known roughly: "14 ms", "40 s", "3.5 h".
const char *show_rough_time(double nanoseconds);
// What a ratio of times says of its subject: "is 22% slower than", "is 5.50 times as fast as".
const char *compared(double ratio);
// A strategy to compare with: its name as code, or "not pooling".
const char *rival_name(const char *strategy);

// "a, b, c and 4 more"; and the same with each name set as code.
const char *join_some(TextList names);
const char *join_code(TextList names);
// "a 16.7 ms", "an 11.1 ms".
const char *with_article(const char *figure);
const char *capitalized(const char *text);
// Adds a sentence to the list, with a capital letter.
void say(TextList *sentences, const char *format, ...) PRINTF_LIKE(2);
TextList without_nulls(TextList texts);
// Both leave out null texts, and are null if nothing is left. The first joins with commas.
const char *phrase_of(TextList parts);
const char *paragraph_of(TextList sentences);

// Both leave the cell empty for NaN.
void table_interval(Table *table, Unit unit, Interval value);
void table_figure(Table *table, Unit unit, double value);
// In its colour; "baseline" for the baseline itself.
void table_verdict(Table *table, const char *strategy, Verdict verdict);
// Without the columns in which every cell is empty or zero.
Table table_pruned(Table table);
// And without the columns that have these headers.
Table table_without(Table table, TextList headers);

#endif
