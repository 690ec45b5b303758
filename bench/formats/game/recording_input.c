// A recording as a game for every runtime: it is laid out as a trace is, with a kind for each
// scene.
#include <glib.h>
#include <string.h>

#include "base/units.h"
#include "engine/params.h"
#include "formats/game/recording.h"
#include "formats/input.h"
#include "inputs/trace_input.h"

// A recording does not say how large an object is.
enum { BODY_BYTES = 64 };

typedef LIST_OF(const RecordedScene *) SceneList;
typedef LIST_OF(uint32_t) Numbers;

// `actions` has, by scene, what its spawn does; 0 if it is left out. Returns the frames' ends.
static Numbers add_steps(const GameRecording *recording, const uint32_t *actions, TraceInput *head,
                         Buffer *steps) {
    uint32_t *slots = NEW(uint32_t, recording->instance_count);
    Numbers spare = {0};
    Numbers ends = {0};
    for (uint32_t index = 0; index <= head->frame_count; ++index) {
        const RecordedFrame *frame = &recording->frames.items[index];
        for (uint32_t i = frame->first_event; i < frame->end_event; ++i) {
            RecordedEvent event = recording->events.items[i];
            if (event.change == 0 || !actions[event.scene]) {
                continue;
            }
            uint32_t *slot = &slots[event.instance];
            if (event.change > 0) {
                *slot = spare.count > 0 ? spare.items[--spare.count] : head->slot_count++;
            } else {
                LIST_PUSH(spare, *slot);
            }
            TraceStep step = {.slot = *slot,
                              .action = event.change > 0 ? actions[event.scene] : TRACE_FREE};
            buffer_add_bytes(steps, (const char *)&step, sizeof step);
            ++head->step_count;
        }
        if (index == 0) {
            head->load_steps = head->step_count;
        } else {
            LIST_PUSH(ends, head->step_count);
        }
    }
    memory_free(slots);
    return ends;
}

static TextList notes_on(const GameRecording *recording, size_t scenes) {
    TextList notes = TEXTS("The recording says when its scenes come and go. The objects are this "
                           "runtime's own: `--game` measures yours.");
    if (scenes > TRACE_MAX_KINDS) {
        LIST_PUSH(notes, text_format("Of its %zu scenes, the %d that are spawned most were played.",
                                     scenes, TRACE_MAX_KINDS));
    }
    if (recording_play_frames(recording) > GAME_MAX_FRAMES) {
        LIST_PUSH(notes,
                  text_format("Its first %s frames were played.", show_count(GAME_MAX_FRAMES)));
    }
    return notes;
}

bool recording_input_read(const char *path, ScenarioInput *input, Error *error) {
    GameRecording recording;
    if (!recording_read(path, &recording, error)) {
        return false;
    }
    SceneList scenes = LIST_MAP(SceneList, scene, recording.scenes, scene);
    scenes = LIST_SORTED(scene, LIST_FILTER(each, scenes, (*each)->spawns > 0), -(*scene)->spawns);
    if (scenes.count == 0) {
        return FAIL(error, "%s: the game spawned no scene, so there is nothing to pool", path);
    }
    TraceInput head = {.kind_count = (uint32_t)MIN(scenes.count, TRACE_MAX_KINDS),
                       .frame_count =
                           (uint32_t)MIN(recording_play_frames(&recording), GAME_MAX_FRAMES)};
    *input = (ScenarioInput){.frames = head.frame_count,
                             .fps = recording.fps,
                             .notes = notes_on(&recording, scenes.count)};
    uint32_t *actions = NEW(uint32_t, recording.scenes.count);
    Buffer names = {0};
    for (uint32_t kind = 0; kind < head.kind_count; ++kind) {
        const RecordedScene *scene = scenes.items[kind];
        actions[scene - recording.scenes.items] = TRACE_SPAWN + kind;
        head.kinds[kind].size = BODY_BYTES;
        head.peak_bytes += (uint64_t)scene->peak_live * BODY_BYTES;
        buffer_add_bytes(&names, scene->path, strlen(scene->path) + 1);
        LIST_PUSH(input->kinds, (KindNote){.full_peak = scene->peak_live});
    }
    head.names_size = (uint32_t)names.length;
    buffer_add_bytes(&input->bytes, (const char *)&head, sizeof head);
    Numbers ends = add_steps(&recording, actions, &head, &input->bytes);
    buffer_add_bytes(&input->bytes, (const char *)ends.items, ends.count * sizeof *ends.items);
    buffer_add_bytes(&input->bytes, names.chars, names.length);
    memcpy(input->bytes.chars, &head, sizeof head);
    memory_free(recording.events.items);
    return true;
}
