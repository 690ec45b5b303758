// A table of plain text, for a page, for Markdown or for a terminal.
#ifndef REPORT_DOCUMENT_TABLE_H
#define REPORT_DOCUMENT_TABLE_H

#include <stdio.h>

#include "model/run.h"

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_FAINT } Tone;

typedef struct {
    const char *text;
    bool numeric; // then its column is aligned right, and sorted by `value`
    double value;
    Tone tone;
} Cell;

typedef struct {
    const char *strategy; // what the page's filter knows it by; or null
    const char *link;     // the key of the section that the page links it to; or null
    LIST_OF(Cell) cells;
} Row;

typedef struct {
    const char *title; // or null
    TextList headers;
    LIST_OF(Row) rows;
} Table;

// Starts a row, which the calls after it fill from the left. A short row ends in empty cells.
void table_row(Table *table, const char *strategy);
void table_text(Table *table, const char *text);
void table_number(Table *table, Unit unit, double value);
// A number in words of the caller's choice, such as an interval.
void table_shown(Table *table, const char *text, double value);
// Colours the cell added last.
void table_tone(Table *table, Tone tone);

bool table_column_is_numeric(const Table *table, size_t column);
Cell row_cell(const Row *row, size_t column);

// Aligned columns, in colour if the stream takes it.
void table_print(const Table *table, FILE *stream);
const char *table_markdown(const Table *table);

#endif
