// A case's frames, as gzipped CSV. An empty field is a figure that is not known.
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/files.h"
#include "engine/params.h"
#include "formats/run/run_files.h"

static const char HEADING[] =
    "time_ns,allocations,frees,allocated_bytes,held_bytes,live,idle,raw_ns,objects\n";
// A file has the first columns, and at least MIN_COLUMNS.
enum { COLUMNS = 9, MIN_COLUMNS = 7, MAX_LINE = 256, MAX_DIGITS = 18 };

static double *field_of(Frame *frame, size_t column) {
    double *fields[COLUMNS] = {
        &frame->time_ns,    &frame->allocations, &frame->frees, &frame->allocated_bytes,
        &frame->held_bytes, &frame->live,        &frame->idle,  &frame->raw_ns,
        &frame->objects};
    return fields[column];
}

void frames_write(const Run *run, const Case *item, FrameSeries frames) {
    const char *path = path_join(run->folder, item->frames_file);
    folder_make(path_folder(path));
    gzFile file = gzopen(path, "wbe");
    bool written = file && gzputs(file, HEADING) > 0;
    FOR_EACH (frame, frames) {
        for (size_t i = 0; written && i < COLUMNS; ++i) {
            double value = *field_of(frame, i);
            written = (!(value >= 0) || gzprintf(file, "%" PRIu64, (uint64_t)value) > 0) &&
                      gzputc(file, i + 1 < COLUMNS ? ',' : '\n') > 0;
        }
    }
    if (!written || gzclose(file) != Z_OK) {
        die_of_write_failure(path);
    }
}

// 0 if the line is no heading.
static size_t count_columns(const char *line) {
    size_t length = strcspn(line, "\n");
    size_t columns = text_split(line, ",").count;
    bool known = strncmp(line, HEADING, length) == 0 && strchr(",\n", HEADING[length]);
    return known && columns >= MIN_COLUMNS ? columns : 0;
}

static bool parse_frame(const char *line, size_t columns, Frame *frame) {
    for (size_t i = 0; i < columns; ++i) {
        size_t digits = strspn(line, "0123456789");
        if (line[digits] != (i + 1 < columns ? ',' : '\n') || digits > MAX_DIGITS) {
            return false;
        }
        *field_of(frame, i) = digits > 0 ? (double)strtoull(line, NULL, 10) : NAN;
        line += digits + 1;
    }
    return !isnan(frame->time_ns);
}

bool frames_read(const Run *run, const Case *item, FrameSeries *frames, Error *error) {
    *frames = (FrameSeries){0};
    if (!item->frames_file) {
        return true;
    }
    const char *path = path_join(run->folder, item->frames_file);
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        return FAIL(error, "%s: cannot open: %s", path, strerror(errno));
    }
    char line[MAX_LINE];
    size_t columns = gzgets(file, line, sizeof line) ? count_columns(line) : 0;
    bool sound = columns > 0;
    while (sound && gzgets(file, line, sizeof line)) {
        Frame frame = frame_new();
        sound = frames->count < GAME_MAX_FRAMES && parse_frame(line, columns, &frame);
        LIST_PUSH(*frames, frame);
    }
    int problem = Z_OK;
    gzerror(file, &problem);
    gzclose(file);
    return (sound && problem == Z_OK && frames->count > 0) ||
           FAIL(error, "%s:%zu: damaged or cut off", path, frames->count + 1);
}
