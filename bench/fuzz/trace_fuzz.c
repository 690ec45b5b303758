#include <string.h>

#include "formats/input.h"
#include "formats/inspect/inspection.h"
#include "fuzz/fuzz.h"
#include "inputs/trace_input.h"

// The scenario takes all of this on trust.
static void check_replay(const TraceInput *replay) {
    bool *filled = NEW(bool, replay->slot_count);
    for (uint32_t i = 0; i < replay->step_count; ++i) {
        TraceStep step = trace_steps(replay)[i];
        bool is_free = step.action == TRACE_FREE;
        fuzz_require(step.slot < replay->slot_count && filled[step.slot] == is_free,
                     "a slot is filled and emptied in turn");
        fuzz_require(is_free || step.action < TRACE_SPAWN ||
                         step.action - TRACE_SPAWN < replay->kind_count,
                     "only known kinds are spawned");
        filled[step.slot] = !is_free;
    }
    uint32_t end = replay->load_steps;
    for (uint32_t frame = 0; frame < replay->frame_count; ++frame) {
        fuzz_require(trace_frame_ends(replay)[frame] >= end, "frames are in order");
        end = trace_frame_ends(replay)[frame];
    }
    fuzz_require(end == replay->step_count, "the frames hold every step");
}

void fuzz_input(FuzzInput input) {
    static const char *const windows[] = {NULL, NULL, "25%..75%", "1.."};
    const char *path = fuzz_file("trace", input.whole);
    const char *window = windows[input.whole.length % COUNT_OF(windows)];
    TraceSurvey survey;
    Error error = {0};
    if (!trace_survey(path, window, 0, &survey, &error)) {
        return;
    }
    json_object *object = json_object_new_object();
    inspect_trace(object, &survey);
    json_finish(object);
    ScenarioInput replay;
    if (trace_input_read(path, window, 0, &replay, &error)) {
        check_replay((const TraceInput *)replay.bytes.chars);
    } else {
        fuzz_require(!strstr(error.message, "changed"), "every pass reads the same");
    }
}
