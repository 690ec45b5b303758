// A workload's INI file, read and checked against the limits.
#ifndef FORMATS_GAME_WORKLOAD_H
#define FORMATS_GAME_WORKLOAD_H

#include "formats/input.h"
#include "inputs/workload_input.h"

typedef struct {
    uint32_t fps, frames;
    double seconds;
    double slowdown; // 0 unless stated
    LIST_OF(WorkloadKind) kinds;
    KindNotes kind_notes; // one for each kind
    TextList notes;       // what was assumed
} Workload;

// The values of `pool`, indexed by KindPooling.
extern const char *const POOLING_NAMES[POOLING_TOGETHER + 1];

// An `fps` other than 0 replaces the file's own.
bool workload_read(const char *path, uint32_t fps, Workload *workload, Error *error);
// A time with its unit. The error gives only the cause.
bool cost_parse(const char *text, double *cost_ns, Error *error);

#endif
