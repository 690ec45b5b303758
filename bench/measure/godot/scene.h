// --scene: one scene of a Godot 3 or Godot 4 project, away from its game.
#ifndef MEASURE_GODOT_SCENE_H
#define MEASURE_GODOT_SCENE_H

#include "measure/godot/probe.h"

// Copies the project. A scene that is of another Godot than its project ends the program.
Project project_of_scene(const char *path, RecordedScene *scene);
// Its Godot, with that scene as every kind's object, and with the reset() that it needs. A scene
// that can't be played ends the program with status 2.
const Runtime *scene_runtime(const char *path, double timeout, OwnGame *found);

#endif
