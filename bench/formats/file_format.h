// What a file is, told from its first bytes and never from its name.
#ifndef FORMATS_FILE_FORMAT_H
#define FORMATS_FILE_FORMAT_H

#include "base/text.h"

typedef enum {
    FORMAT_UNKNOWN,
    FORMAT_HEAPTRACK,
    FORMAT_MTRACE,
    FORMAT_RECORDING,
    FORMAT_WORKLOAD,
    FORMAT_STUDY,
    FORMAT_MAP,
    FORMAT_QUERIES,
    FORMAT_JSON,
    FORMAT_SOURCE,
    FORMAT_LIBRARY
} FileFormat;

// Fails for a file that is empty or can't be read.
bool file_format_of(const char *path, FileFormat *format, Error *error);
// "a Moving AI map".
const char *file_format_name(FileFormat format);

#endif
