#include "formats/trace/replay.h"

#include <string.h>

#include "base/files.h"
#include "base/units.h"
#include "engine/setup.h"
#include "formats/input.h"

#define MAX_LIVE_BYTES (512 * MIB)
enum { MAX_STEPS = 16000000, MAX_STARTUP_EVENTS = 2000000 };
// Without a clock, a frame is a fixed number of events; a short trace is spread more thinly.
enum { EVENTS_PER_FRAME = 100, MIN_UNCLOCKED_FRAMES = 600 };

typedef struct {
    const TraceSurvey *survey;
    uint32_t fps;
    TraceInput *input;
    TraceStep *steps;
    uint32_t *frame_ends;
    uint32_t step_count, frame;
} Recorder;

uint64_t replay_frames(const TraceSurvey *survey, uint32_t fps) {
    uint64_t length = survey->window.to - survey->window.from;
    if (survey->clocked) {
        return (length * fps + 999) / 1000;
    }
    uint64_t least = length < MIN_UNCLOCKED_FRAMES ? length : MIN_UNCLOCKED_FRAMES;
    return length / EVENTS_PER_FRAME > least ? length / EVENTS_PER_FRAME : least;
}

bool replay_shortens_startup(const TraceSurvey *survey) {
    return survey->startup_events > MAX_STARTUP_EVENTS;
}

static uint64_t load_steps(const TraceSurvey *survey) {
    return replay_shortens_startup(survey) ? survey->startup_live : survey->startup_events;
}

bool replay_check(const TraceSurvey *survey, uint32_t fps, Error *error) {
    uint64_t steps = load_steps(survey) + survey->play_events;
    if (survey->peak_bytes > MAX_LIVE_BYTES) {
        return FAIL(error, "%s: the program holds %s at once, above the limit of %s for a replay",
                    survey->path, show_bytes((double)survey->peak_bytes),
                    show_bytes(MAX_LIVE_BYTES));
    }
    if (steps > MAX_STEPS) {
        return FAIL(error,
                    "%s: %s events to replay, above the limit of %s; choose a shorter --window",
                    survey->path, show_count((double)steps), show_count(MAX_STEPS));
    }
    if (replay_frames(survey, fps) > GAME_MAX_FRAMES) {
        return FAIL(error,
                    "%s: %s frames to replay, above the limit of %s; choose a shorter --window",
                    survey->path, show_count((double)replay_frames(survey, fps)),
                    show_count(GAME_MAX_FRAMES));
    }
    return survey->kinds.count > 0 ||
           FAIL(error,
                "%s: no block size is allocated and freed more than once%s, so there is "
                "nothing to pool",
                survey->path, survey->window_source == WINDOW_GIVEN ? " within the --window" : "");
}

static uint32_t play_action(const TraceInput *input, uint32_t size) {
    for (uint32_t i = 0; i < input->kind_count; ++i) {
        if (input->kinds[i].size == size) {
            return TRACE_SPAWN + i;
        }
    }
    return size;
}

static void end_frames_before(Recorder *recorder, uint64_t frame) {
    while (recorder->frame < frame && recorder->frame < recorder->input->frame_count) {
        recorder->frame_ends[recorder->frame++] = recorder->step_count;
    }
}

static uint64_t frame_at(const Recorder *recorder, uint64_t position) {
    Span window = recorder->survey->window;
    return recorder->survey->clocked ? (position - window.from) * recorder->fps / 1000
                                     : (position - window.from) * recorder->input->frame_count /
                                           (window.to - window.from);
}

// Returns whether there is room for more. The bounds hold even if the file has changed.
static bool record(Recorder *recorder, uint32_t slot, uint32_t action) {
    const TraceInput *input = recorder->input;
    if (recorder->step_count == input->step_count || slot >= input->slot_count) {
        return false;
    }
    recorder->steps[recorder->step_count++] = (TraceStep){.slot = slot, .action = action};
    return true;
}

static void record_survivors(Recorder *recorder, const LiveBlocks *blocks) {
    bool *unused = NEW(bool, blocks->slots.count);
    for (BlockLink link = blocks->unused; link; link = blocks->slots.items[link - 1].next) {
        unused[link - 1] = true;
    }
    for (uint32_t slot = 0; slot < blocks->slots.count; ++slot) {
        if (!unused[slot]) {
            record(recorder, slot, blocks->slots.items[slot].size);
        }
    }
    memory_free(unused);
}

static bool record_event(void *state, const TraceEvent *event) {
    Recorder *recorder = state;
    const TraceSurvey *survey = recorder->survey;
    if (event->number >= survey->startup_events) {
        end_frames_before(recorder, frame_at(recorder, trace_position(survey, event)));
        return record(recorder, event->slot,
                      event->is_free ? TRACE_FREE : play_action(recorder->input, event->size));
    }
    if (!replay_shortens_startup(survey)) {
        return record(recorder, event->slot, event->is_free ? TRACE_FREE : event->size);
    }
    if (event->number + 1 == survey->startup_events) {
        record_survivors(recorder, event->blocks);
    }
    return true;
}

static TraceInput input_header(const TraceSurvey *survey, uint32_t fps) {
    TraceInput header = {.peak_bytes = survey->peak_bytes,
                         .slot_count = (uint32_t)survey->peak_live,
                         .frame_count = (uint32_t)replay_frames(survey, fps),
                         .load_steps = (uint32_t)load_steps(survey),
                         .step_count = (uint32_t)(load_steps(survey) + survey->play_events)};
    FOR_EACH (churn, survey->kinds) {
        header.kinds[header.kind_count++] = churn->kind;
    }
    return header;
}

bool trace_input_read(const char *path, const char *window, uint32_t fps, ScenarioInput *input,
                      Error *error) {
    fps = fps ? fps : DEFAULT_FPS;
    TraceSurvey survey;
    if (!trace_survey(path, window, &survey, error) || !replay_check(&survey, fps, error)) {
        return false;
    }
    TraceInput header = input_header(&survey, fps);
    size_t length = sizeof header + header.step_count * sizeof(TraceStep) +
                    header.frame_count * sizeof(uint32_t);
    char *bytes = NEW(char, length + 1);
    Recorder recorder = {
        .survey = &survey, .fps = fps, .input = memcpy(bytes, &header, sizeof header)};
    recorder.steps = (TraceStep *)trace_steps(recorder.input);
    recorder.frame_ends = (uint32_t *)trace_frame_ends(recorder.input);
    TraceTotals totals;
    if (!trace_scan(path, record_event, &recorder, &totals, error)) {
        return false;
    }
    end_frames_before(&recorder, header.frame_count);
    *input = (ScenarioInput){.bytes = {bytes, length},
                             .frames = header.frame_count,
                             .fps = fps,
                             .notes = replay_notes(&survey, fps)};
    return recorder.step_count == header.step_count ||
           FAIL(error, "%s: the file changed while it was being read", path);
}
