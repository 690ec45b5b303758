// One block of a report, as `figure` and `docs` ask for it.
#ifndef REPORT_PUBLISH_EXCERPT_H
#define REPORT_PUBLISH_EXCERPT_H

#include "report/publish/source.h"

// A value is one cell of a table, and stands within a line.
typedef enum {
    EXCERPT_CHART,
    EXCERPT_TABLE,
    EXCERPT_FINDING,
    EXCERPT_VALUE,
    EXCERPT_KINDS
} ExcerptKind;
extern const char *const EXCERPT_KIND_NAMES[EXCERPT_KINDS];

// In pixels. A width of 0 is a README's, and a height of 0 is what the chart needs.
typedef struct {
    double width, height;
} ImageSize;

typedef struct {
    ExcerptKind kind;
    const char *name;
    Narrowing narrowing;
    const char *title; // or null for its own
    ImageSize size;
    size_t first;   // how many rows or findings; 0 for all
    Params renames; // old name and new
    TextList row;   // of a value: what some of its row's cells say
    const char *column;
} Excerpt;

ExcerptKind excerpt_kind_of(const Block *block);
// Takes scenario, strategy, benchmark, title, size, first, rename, row or column. The error names
// only the cause.
bool excerpt_set(Excerpt *excerpt, const char *key, const char *value, Error *error);
// A value is given as a paragraph.
bool excerpt_find(const Excerpt *excerpt, Source *source, Block *block, Error *error);
// Changes this copy of the block only. Colours stay. A name that the block lacks is an error.
bool block_rename(Block *block, Params renames, Error *error);

#endif
