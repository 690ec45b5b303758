// Brings the marked blocks of a Markdown file, and their images, up to date.
#ifndef REPORT_PUBLISH_REFRESH_H
#define REPORT_PUBLISH_REFRESH_H

#include "report/publish/image.h"

typedef struct {
    Image image;
    const char *path;
    const char *found; // what the file holds now; null if it is missing
    size_t line;       // of its marker
} LinkedImage;

// What a refresh would write.
typedef struct {
    const char *path;
    size_t block_count;
    Buffer text;
    TextList stale_blocks; // "FILE:LINE: table NAME is out of date"
    LIST_OF(LinkedImage) images;
} Refresh;

// Writes nothing.
bool refresh_plan(Source *source, const char *path, Refresh *refresh, Error *error);
// A line for each block and image that is out of date.
TextList refresh_stale(const Refresh *refresh);
// Returns the files that changed.
TextList refresh_apply(const Refresh *refresh);

#endif
