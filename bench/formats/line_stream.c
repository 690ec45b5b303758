#include "formats/line_stream.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/units.h"
#include "base/utf8.h"

enum { CHUNK_BYTES = 1 << 17 };

static size_t read_file(LineStream *stream, char *into) {
    int got = gzread(stream->file, into, CHUNK_BYTES);
    int problem = Z_OK;
    gzerror(stream->file, &problem);
    if (problem == Z_BUF_ERROR) {
        stream->cut_off = true;
    } else if (problem == Z_ERRNO) {
        error_set(&stream->error, "%s: cannot read: %s", stream->path, strerror(errno));
    } else if (problem != Z_OK) {
        error_set(&stream->error, "%s: the gzip data is damaged", stream->path);
    }
    return got > 0 ? (size_t)got : 0;
}

static size_t read_zstd(LineStream *stream, char *into) {
    ZSTD_outBuffer unpacked = {.dst = into, .size = CHUNK_BYTES};
    ZSTD_inBuffer *packed = &stream->packed;
    while (unpacked.pos < unpacked.size) {
        if (packed->pos == packed->size) {
            packed->size = read_file(stream, (char *)packed->src);
            packed->pos = 0;
        }
        size_t before = unpacked.pos;
        size_t wanted = ZSTD_decompressStream(stream->zstd, &unpacked, packed);
        if (ZSTD_isError(wanted)) {
            error_set(&stream->error, "%s: cannot unpack the zstd data: %s", stream->path,
                      ZSTD_getErrorName(wanted));
            return 0;
        }
        if (packed->size == 0 && unpacked.pos == before) {
            stream->cut_off = stream->cut_off || stream->inside_frame;
            break;
        }
        stream->inside_frame = wanted != 0;
    }
    return unpacked.pos;
}

static bool check_size(LineStream *stream, unsigned long long bytes) {
    return bytes <= STREAM_MAX_BYTES ||
           FAIL(&stream->error, "%s: its text is larger than the limit of %s", stream->path,
                show_bytes(STREAM_MAX_BYTES));
}

// Keeps the unfinished line, and adds to it.
static bool refill(LineStream *stream) {
    size_t kept = (size_t)(stream->end - stream->next);
    if (kept > STREAM_MAX_LINE_BYTES) {
        return FAIL(&stream->error, "%s:%zu: the line is longer than the limit of %s", stream->path,
                    stream->line + 1, show_bytes(STREAM_MAX_LINE_BYTES));
    }
    memmove(stream->chars, stream->next, kept);
    size_t got = (stream->zstd ? read_zstd : read_file)(stream, stream->chars + kept);
    stream->next = stream->chars;
    stream->end = stream->chars + kept + got;
    stream->total_bytes += got;
    return got > 0 && !stream->error.message && check_size(stream, stream->total_bytes);
}

// What was read as text turns out to be compressed.
static void switch_to_zstd(LineStream *stream) {
    size_t length = stream->total_bytes;
    stream->packed = (ZSTD_inBuffer){.src = memcpy(NEW(char, CHUNK_BYTES), stream->chars, length),
                                     .size = length};
    stream->zstd = ZSTD_createDStream();
    if (!stream->zstd) {
        die(STATUS_CANNOT_TELL, "out of memory while opening %s", stream->path);
    }
    stream->end = stream->next;
    stream->total_bytes = 0;
    unsigned long long promised = ZSTD_getFrameContentSize(stream->packed.src, length);
    if (promised >= ZSTD_CONTENTSIZE_ERROR || check_size(stream, promised)) {
        refill(stream);
    }
}

bool line_stream_open(LineStream *stream, const char *path, Error *error) {
    *stream = (LineStream){.path = path};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return FAIL(error, "%s: a folder, pipe or device; give a plain file", path);
    }
    stream->file = gzopen(path, "rbe");
    if (!stream->file) {
        return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
    }
    stream->chars = NEW(char, STREAM_MAX_LINE_BYTES + CHUNK_BYTES);
    stream->next = stream->end = stream->chars;
    if (check_size(stream, (unsigned long long)status.st_size) && refill(stream) &&
        text_starts_with(stream->chars, "\x28\xB5\x2F\xFD")) {
        switch_to_zstd(stream);
    }
    if (stream->error.message) {
        *error = stream->error;
        line_stream_close(stream);
        return false;
    }
    stream->next += byte_order_mark_length(stream->next);
    return true;
}

Buffer line_stream_peek(LineStream *stream) {
    assert(stream->line == 0);
    size_t length = (size_t)(stream->end - stream->next);
    return (Buffer){.chars = text_copy(stream->next, length), .length = length};
}

bool line_stream_check_encoding(LineStream *stream) {
    Buffer head = line_stream_peek(stream);
    const char *problem = NULL;
    if (text_starts_with(head.chars, "\xFF\xFE") || text_starts_with(head.chars, "\xFE\xFF")) {
        problem = "it was saved as UTF-16";
    } else if (!strchr(head.chars, '\n') && strchr(head.chars, '\r')) {
        problem = "its lines end in a carriage return alone";
    }
    memory_free(head.chars);
    return !problem ||
           FAIL(&stream->error, "%s: %s; give the file as it was recorded", stream->path, problem);
}

const char *line_stream_next(LineStream *stream) {
    char *newline = NULL;
    while (!(newline = memchr(stream->next, '\n', (size_t)(stream->end - stream->next)))) {
        if (!refill(stream)) {
            stream->cut_off = stream->cut_off || stream->next < stream->end;
            return NULL;
        }
    }
    if (++stream->line > STREAM_MAX_LINES) {
        error_set(&stream->error, "%s: more than the limit of %s lines", stream->path,
                  show_count(STREAM_MAX_LINES));
        return NULL;
    }
    const char *line = stream->next;
    *newline = '\0';
    stream->next = newline + 1;
    return line;
}

void line_stream_close(LineStream *stream) {
    gzclose(stream->file);
    ZSTD_freeDStream(stream->zstd);
    memory_free(stream->packed.src);
    memory_free(stream->chars);
}
