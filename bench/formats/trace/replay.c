#include "formats/trace/replay.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "base/units.h"
#include "engine/setup.h"
#include "formats/input.h"

#define MAX_LIVE_BYTES (512 * MIB)
// Without a clock, a frame is a fixed number of events; a short trace is spread more thinly.
enum { EVENTS_PER_FRAME = 100, MIN_UNCLOCKED_FRAMES = 600 };

typedef struct {
    const TraceSurvey *survey;
    TraceInput *input;
    TraceStep *steps;
    uint32_t *alive; // by slot, before the replayed part: the action that filled it, plus one
    LIST_OF(uint32_t) frame_ends;
    uint64_t events_read;
} Recorder;

uint64_t trace_frames(const TraceSurvey *survey, Span span) {
    uint64_t length = span.to - span.from;
    return survey->clocked ? (length * survey->fps + 999) / 1000
                           : MAX(length / EVENTS_PER_FRAME, MIN(length, MIN_UNCLOCKED_FRAMES));
}

static bool check_count(const TraceSurvey *survey, uint64_t count, uint64_t limit,
                        const char *things, Error *error) {
    return count <= limit ||
           FAIL(error, "%s: %s %s to replay, above the limit of %s; choose a shorter --window",
                survey->path, show_count((double)count), things, show_count((double)limit));
}

bool replay_check(const TraceSurvey *survey, Error *error) {
    if (survey->in_replay.peak_bytes > MAX_LIVE_BYTES) {
        return FAIL(error, "%s: the program holds %s at once, above the limit of %s for a replay",
                    survey->path, show_bytes((double)survey->in_replay.peak_bytes),
                    show_bytes(MAX_LIVE_BYTES));
    }
    if (survey->kinds.count == 0) {
        return FAIL(error,
                    "%s: no block size is allocated and freed more than once%s, so there is "
                    "nothing to pool",
                    survey->path,
                    survey->window_source == WINDOW_GIVEN ? " within the --window" : "");
    }
    return check_count(survey, survey->in_replay.events, TRACE_MAX_REPLAYED_EVENTS, "events",
                       error) &&
           check_count(survey, trace_frames(survey, survey->replayed), GAME_MAX_FRAMES, "frames",
                       error);
}

static void end_frames_before(Recorder *recorder, uint64_t frame) {
    while (recorder->frame_ends.count < MIN(frame, recorder->input->frame_count)) {
        LIST_PUSH(recorder->frame_ends, recorder->input->step_count);
    }
}

static uint64_t frame_at(const Recorder *recorder, uint64_t position) {
    const TraceSurvey *survey = recorder->survey;
    uint64_t since = position - survey->replayed.from;
    return survey->clocked ? since * survey->fps / 1000
                           : since * recorder->input->frame_count /
                                 (survey->replayed.to - survey->replayed.from);
}

static void record(Recorder *recorder, uint32_t slot, uint32_t action) {
    recorder->steps[recorder->input->step_count++] = (TraceStep){.slot = slot, .action = action};
}

// Returns whether there are as many as the survey found.
static bool record_survivors(Recorder *recorder) {
    TraceInput *input = recorder->input;
    for (uint32_t slot = 0; slot < input->slot_count; ++slot) {
        if (recorder->alive[slot]) {
            if (input->step_count == recorder->survey->in_replay.live_before) {
                return false;
            }
            record(recorder, slot, recorder->alive[slot] - 1);
        }
    }
    input->load_steps = input->step_count;
    return true;
}

static bool record_event(void *state, const TraceEvent *event) {
    Recorder *recorder = state;
    const TraceSurvey *survey = recorder->survey;
    uint64_t first = survey->in_replay.events_before;
    if (event->number == first + survey->in_replay.events || !trace_was_surveyed(survey, event) ||
        (event->number == first && !record_survivors(recorder))) {
        return false;
    }
    ++recorder->events_read;
    const SiteTable *table = &survey->table;
    const BlockGroup *group = &table->groups.items[table->origins.items[event->origin].group];
    uint32_t action = trace_only_loads(survey, event) ? group->size : group->action;
    if (action == TRACE_SKIP) {
        return true;
    }
    if (event->number < first) {
        recorder->alive[event->slot] = event->is_free ? 0 : action + 1;
    } else {
        end_frames_before(recorder, frame_at(recorder, trace_position(survey, event)));
        record(recorder, event->slot, event->is_free ? TRACE_FREE : action);
    }
    return true;
}

static bool record_replay(const TraceSurvey *survey, Buffer *bytes, Error *error) {
    const SpanCounts *counts = &survey->in_replay;
    size_t frame_bytes = trace_frames(survey, survey->replayed) * sizeof(uint32_t);
    bytes->chars = NEW(char, sizeof(TraceInput) + frame_bytes + 1 +
                                 (counts->live_before + counts->events) * sizeof(TraceStep));
    TraceInput *input = (TraceInput *)bytes->chars;
    input->peak_bytes = counts->peak_bytes;
    input->slot_count = (uint32_t)survey->totals.peak_live;
    input->frame_count = (uint32_t)trace_frames(survey, survey->replayed);
    FOR_EACH (kind, survey->kinds) {
        input->kinds[input->kind_count++] = kind->layout;
    }
    Recorder recorder = {.survey = survey,
                         .input = input,
                         .steps = (TraceStep *)trace_steps(input),
                         .alive = NEW(uint32_t, input->slot_count)};
    TraceTotals totals;
    if (!trace_scan(survey->path, record_event, &recorder, &totals, NULL, error)) {
        return false;
    }
    memory_free(recorder.alive);
    end_frames_before(&recorder, input->frame_count);
    char *frame_ends = (char *)trace_frame_ends(input);
    memcpy(frame_ends, recorder.frame_ends.items, frame_bytes);
    bytes->length = (size_t)(frame_ends - bytes->chars) + frame_bytes;
    return recorder.events_read == counts->events_before + counts->events ||
           FAIL(error, "%s: the file changed while it was being read", survey->path);
}

// `prewarm.block_48` sets every kind that has a block of that size.
static KindNote note_of(const ChosenKind *kind) {
    KindNote note = {.name = kind->name,
                     .site = kind->site,
                     .full_peak = kind->body->counts.peak_live,
                     .aliases = TEXTS(kind->layout.name)};
    text_list_add_once(&note.aliases, text_format("block_%u", kind->layout.size));
    for (uint32_t i = 0; i < kind->layout.component_count; ++i) {
        text_list_add_once(&note.aliases, text_format("block_%u", kind->layout.component_sizes[i]));
    }
    return note;
}

bool trace_input_read(const char *path, const char *window, uint32_t fps, ScenarioInput *input,
                      Error *error) {
    TraceSurvey survey;
    if (!trace_survey(path, window, fps, &survey, error) || !replay_check(&survey, error)) {
        return false;
    }
    *input = (ScenarioInput){.frames = (uint32_t)trace_frames(&survey, survey.replayed),
                             .notes = replay_notes(&survey),
                             .lower_bound = true};
    input->kinds = LIST_MAP(KindNotes, kind, survey.kinds, note_of(kind));
    return record_replay(&survey, &input->bytes, error);
}
