// A case's frames, as gzipped CSV. An empty field is a figure that is not known.
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/files.h"
#include "engine/params.h"
#include "formats/run/run_files.h"

static const char HEADING[] = "time_ns,allocations,frees,allocated_bytes,held_bytes,live,idle\n";
enum { LONGEST_LINE = 256 };

void frames_write(const Run *run, const Case *item, FrameSeries frames) {
    const char *path = path_join(run->folder, item->frames_file);
    folder_make(path_folder(path));
    gzFile file = gzopen(path, "wbe");
    bool written = file && gzputs(file, HEADING) > 0;
    for (size_t i = 0; written && i < frames.count; ++i) {
        const Frame *frame = &frames.items[i];
        written =
            gzprintf(file,
                     "%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",",
                     (uint64_t)frame->time_ns, (uint64_t)frame->allocations, (uint64_t)frame->frees,
                     (uint64_t)frame->allocated_bytes, (uint64_t)frame->held_bytes,
                     (uint64_t)frame->live) > 0 &&
            (isnan(frame->idle) ? gzputs(file, "\n")
                                : gzprintf(file, "%" PRIu64 "\n", (uint64_t)frame->idle)) > 0;
    }
    if (!written || gzclose(file) != Z_OK) {
        die_of_write_failure(path);
    }
}

static bool parse_frame(char *line, Frame *frame) {
    double *fields[] = {
        &frame->time_ns,    &frame->allocations, &frame->frees, &frame->allocated_bytes,
        &frame->held_bytes, &frame->live,        &frame->idle};
    for (size_t i = 0; i < COUNT_OF(fields); ++i) {
        bool last = i + 1 == COUNT_OF(fields);
        size_t digits = strspn(line, "0123456789");
        if (line[digits] != (last ? '\n' : ',') || (digits == 0 && !last) || digits > 18) {
            return false;
        }
        *fields[i] = digits > 0 ? (double)strtoull(line, NULL, 10) : NAN;
        line += digits + 1;
    }
    return true;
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
    char line[LONGEST_LINE];
    bool sound = gzgets(file, line, sizeof line) && strcmp(line, HEADING) == 0;
    while (sound && gzgets(file, line, sizeof line)) {
        Frame frame = {0};
        sound = frames->count < GAME_MAX_FRAMES && parse_frame(line, &frame);
        LIST_PUSH(*frames, frame);
    }
    int problem = Z_OK;
    gzerror(file, &problem);
    gzclose(file);
    return (sound && problem == Z_OK && frames->count > 0) ||
           FAIL(error, "%s:%zu: damaged or cut off", path, frames->count + 1);
}
