// Files of results side by side: which benchmarks are the same, and which lie on one curve.
#ifndef REPORT_CONTENT_FOREIGN_RESULT_SET_H
#define REPORT_CONTENT_FOREIGN_RESULT_SET_H

#include "formats/foreign/results.h"

enum { RESULT_SET_MAX_FILES = 8 };

// One benchmark, in every file that has it.
typedef struct {
    const ForeignBenchmark *first;
    const ForeignBenchmark *in_file[RESULT_SET_MAX_FILES];
    double x; // its place on its curve
} ResultRow;
typedef LIST_OF(ResultRow) ResultRows;

// Benchmarks that differ in one number only, in order of it.
typedef struct {
    const char *name, *parameter;
    ResultRows rows;
} Curve;

typedef struct {
    LIST_OF(ForeignResults) files;
    TextList labels; // a short name for each file
    ResultRows rows;
    LIST_OF(Curve) curves;
    ResultRows singles; // on no curve
} ResultSet;

// Fills in only `files`.
bool result_set_read(TextList paths, ResultSet *set, Error *error);
// Fills in the rest from `files`.
void result_set_arrange(ResultSet *set);
// A file's time over the first file's; NaN if either has none.
double result_row_ratio(const ResultRow *row, size_t file);

#endif
