// The marked blocks of a Markdown file:
//     <!-- poolbench KIND NAME key=value key="two words" -->
//     what is refreshed
//     <!-- /poolbench -->
// and the values within its lines: takes <!-- poolbench value ... -->4.1 µs<!-- /poolbench -->
// here.
#ifndef REPORT_PUBLISH_MARKERS_H
#define REPORT_PUBLISH_MARKERS_H

#include "report/publish/excerpt.h"

typedef struct {
    size_t line;         // of the opening marker
    size_t start, end;   // the bytes between the markers' lines, or for a value between the markers
    const char *indent;  // what keeps a line within the opening marker's list item or quote
    const char *newline; // null for a value within a line
    Excerpt excerpt;
    const char *image, *run; // paths from the file's folder; or null
} MarkedBlock;
typedef LIST_OF(MarkedBlock) MarkedBlocks;

// The error names `path` and the line.
bool markers_read(const char *path, const char *text, MarkedBlocks *blocks, Error *error);

#endif
