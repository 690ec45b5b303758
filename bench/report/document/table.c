#include "report/document/table.h"

#include "report/document/chart.h"

void table_row(Table *table, const char *strategy) {
    LIST_PUSH(table->rows, (Row){.strategy = strategy});
}

void table_text(Table *table, const char *text) {
    LIST_PUSH(LIST_LAST(table->rows)->cells, (Cell){.text = text ? text : ""});
}

void table_shown(Table *table, const char *text, double value) {
    LIST_PUSH(LIST_LAST(table->rows)->cells, (Cell){.text = text, .numeric = true, .value = value});
}

void table_number(Table *table, Unit unit, double value) {
    table_shown(table, axis_show(&(Axis){.unit = unit}, value), value);
}

void table_tone(Table *table, Tone tone) {
    LIST_LAST(LIST_LAST(table->rows)->cells)->tone = tone;
}

Cell row_cell(const Row *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column] : (Cell){.text = ""};
}

bool table_column_is_numeric(const Table *table, size_t column) {
    return LIST_FIND(row, table->rows, row_cell(row, column).numeric) != NULL;
}
