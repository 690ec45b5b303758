// What scenarios/godot/recorder.gd writes. scenarios/godot/README.md describes the format.
#ifndef FORMATS_GAME_RECORDING_H
#define FORMATS_GAME_RECORDING_H

#include <stdint.h>

#include "base/text.h"

#define RECORDING_HEADER "poolbench-recording"
enum {
    RECORDING_VERSION = 1,
    RECORDING_MAX_SCENES = 1000,
    RECORDING_MAX_FRAMES = 5000000,
    RECORDING_MAX_EVENTS = 100000000
};

typedef struct {
    const char *path;
    const char *level, *parent; // of its first instance; null if not known
    TextList setup;             // what the game gave that one: "before speed value 3.0"
    bool unloaded;
    bool is_level; // then it has no events

    double spawns, frees, reuses, peak_live;
    double mean_life; // in frames, of those that were freed; NaN if none was
    uint32_t first_frame;
} RecordedScene;

// An instance comes into being, or leaves the tree for good. Moves and reuse are no events.
typedef struct {
    uint32_t instance;
    uint16_t scene;
    int8_t change; // 1 or -1; 0 once it has proved to be no event
} RecordedEvent;

typedef struct {
    uint32_t first_event, end_event;
    double time_ns;
    uint32_t made_in_code; // nodes that belong to no scene file
    bool new_level;
} RecordedFrame;

typedef struct {
    const char *engine; // "4.6.3 release"
    uint32_t fps;
    bool real_clock;
    bool cut_off;
    uint32_t instance_count;
    LIST_OF(RecordedScene) scenes;
    LIST_OF(RecordedEvent) events;
    LIST_OF(RecordedFrame) frames; // the first is the load
} GameRecording;

bool recording_read(const char *path, GameRecording *recording, Error *error);
// Without the load.
size_t recording_play_frames(const GameRecording *recording);

#endif
