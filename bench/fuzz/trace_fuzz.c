#include "formats/input.h"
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
        fuzz_require(
            is_free || step.action < TRACE_SPAWN ||
                (i >= replay->load_steps && step.action - TRACE_SPAWN < replay->kind_count),
            "only play spawns, and only known kinds");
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
    ScenarioInput replay;
    Error error = {0};
    if (trace_input_read(fuzz_file("trace", input.whole),
                         windows[input.whole.length % COUNT_OF(windows)], 0, &replay, &error)) {
        check_replay((const TraceInput *)replay.bytes.chars);
    }
}
