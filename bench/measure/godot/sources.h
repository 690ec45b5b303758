// Searches a project's scripts and scenes as text, so it can miss a line or name one too many.
#ifndef MEASURE_GODOT_SOURCES_H
#define MEASURE_GODOT_SOURCES_H

#include "measure/godot/project.h"
#include "model/own_game.h"

typedef struct {
    const char *path; // res://main.gd
    const char *text;
} SourceFile;

typedef struct {
    LIST_OF(SourceFile) scripts, scenes;
    TextList assigned; // the names that some function assigns to
} Sources;

Sources sources_read(const Project *project);
// Fills in the lines that instantiate and free the scene. `own` and `groups` are its root's scripts
// and groups, and `parts` the scripts of its other nodes.
void sources_find_lines(const Sources *sources, TextList own, TextList parts, TextList groups,
                        OwnScene *scene);

#endif
