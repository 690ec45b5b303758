// A user's map, workload, trace or recording, read and made ready for a scenario program.
#ifndef FORMATS_INPUT_H
#define FORMATS_INPUT_H

#include <stdint.h>

#include "model/advice.h"

typedef LIST_OF(KindNote) KindNotes;

typedef struct {
    Buffer bytes;    // laid out as the scenario's own input header says; holds no pointers
    uint32_t frames; // how long the input plays; 0 if it does not say
    uint32_t fps;    // 0 if it does not say
    TextList notes;  // sentences for the report: what was assumed, and what the input can't tell
    KindNotes kinds; // in the scenario's order; empty if it says nothing of them
    double slowdown; // as in a Group
    bool lower_bound;
} ScenarioInput;

// `queries_path` and `window` may be null. `fps` is the user's --fps, or 0.
bool map_input_read(const char *map_path, const char *queries_path, ScenarioInput *input,
                    Error *error);
bool workload_input_read(const char *path, uint32_t fps, ScenarioInput *input, Error *error);
bool trace_input_read(const char *path, const char *window, uint32_t fps, ScenarioInput *input,
                      Error *error);
bool recording_input_read(const char *path, ScenarioInput *input, Error *error);

#endif
