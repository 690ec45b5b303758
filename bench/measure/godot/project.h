// A user's Godot project. Only a copy is ever started, so nothing can write to the real one.
#ifndef MEASURE_GODOT_PROJECT_H
#define MEASURE_GODOT_PROJECT_H

#include "base/process.h"
#include "formats/runtime/runtime_file.h"

// Where poolbench's own scripts lie in the copy.
#define PROJECT_ADDON "addons/poolbench"

typedef struct {
    const char *option; // starts each message: "--game my-game"
    const char *folder, *copy;
    const char *name;
    const char *settings; // the text of project.godot, less what would hide an error
    int version;          // 3 or 4
    const Runtime *runtime;
    bool has_release;
} Project;

// How one start of the copy differs from the game as it is.
typedef struct {
    const char *level;    // in place of the main scene; or null
    TextList autoloads;   // files in PROJECT_ADDON
    const char *settings; // more lines for project.godot; or null
    bool release;         // where there is such a build
    uint32_t fps;         // headless, and as fast as it goes; 0 for a window
} ProjectStart;

// Both end the program with status 2 if the project is one that poolbench can't play. The first
// takes the project's folder or any file in it; the second copies and imports it.
Project project_find(const char *option, const char *path);
void project_copy(Project *project);

// "res://a/b.tscn" for that, for "a/b.tscn" in the project, or for a path from here.
const char *project_scene(const Project *project, const char *option, const char *path);
// A path in PROJECT_ADDON of the copy.
const char *project_addon(const Project *project, const char *name);
// Writes the copy's project.godot, so only the latest launch can be started.
Launch project_launch(const Project *project, ProjectStart start);
// As a GDScript or a project.godot spells a string.
const char *godot_quoted(const char *text);

// Each error in Godot's output, as "Invalid call (res://main.gd:12)". The engine's are left out
// unless asked for.
TextList godot_errors(const char *output, bool with_engines);

#endif
