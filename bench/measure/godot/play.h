// Plays a copy of a Godot 4 game with the recorder in it.
#ifndef MEASURE_GODOT_PLAY_H
#define MEASURE_GODOT_PLAY_H

#include "measure/godot/project.h"

typedef struct {
    const char *level; // null for the main scene
    uint32_t fps;      // 0 to open a window for a person
    double frames;     // 0 for no limit
    double timeout;    // for one frame; 0 for none
    bool release;
    bool watch_lives; // take snapshots of its instances, which slows it
} Play;

typedef struct {
    const char *recording; // its file, which may be empty
    Outcome outcome;
    TextList errors; // every script error
} Played;

// As project_find, for a project that must be of Godot 4.
Project game_find(const char *option, const char *path);
// `start` is the user's --start, or null. Null if that is, and the project has a main scene.
const char *game_level(const Project *project, const char *start);
Played game_play(const Project *project, Play play, const char *recording);

#endif
