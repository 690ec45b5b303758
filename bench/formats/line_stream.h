// The lines of a file that may be compressed with gzip or zstd, read in constant memory.
#ifndef FORMATS_LINE_STREAM_H
#define FORMATS_LINE_STREAM_H

#include <zlib.h>
#include <zstd.h>

#include "base/files.h"

#define STREAM_MAX_BYTES (2048 * MIB) // once decompressed
#define STREAM_MAX_LINE_BYTES MIB
enum { STREAM_MAX_LINES = 300000000 };

typedef struct {
    const char *path;
    size_t line;  // the number of the one read last
    bool cut_off; // the file ended inside a line or inside compressed data
    Error error;  // why it ended early; null if it did not

    gzFile file; // zlib passes through what is not gzip
    ZSTD_DStream *zstd;
    ZSTD_inBuffer packed;
    bool inside_frame;
    char *chars, *next, *end;
    size_t total_bytes;
} LineStream;

// Only a regular file is taken, because callers read it more than once.
bool line_stream_open(LineStream *stream, const char *path, Error *error);
// The first stretch of the content. Call it before any line is read.
Buffer line_stream_peek(LineStream *stream);
// Refuses what no recorder writes, and would pass for a file with no events.
bool line_stream_check_encoding(LineStream *stream);
// The next line without its "\n", valid until the next call; null at the end. A last line with no
// "\n" may be half of one, so it is left out.
const char *line_stream_next(LineStream *stream);
void line_stream_close(LineStream *stream);

#endif
