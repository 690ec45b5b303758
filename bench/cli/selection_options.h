// The options that say what to measure, shared by run and gate.
#ifndef CLI_SELECTION_OPTIONS_H
#define CLI_SELECTION_OPTIONS_H

#include "cli/command.h"
#include "measure/plan/request.h"

extern const Option SELECTION_OPTIONS[];

Request request_from(const Arguments *arguments);
// For --godot, or null. The launcher in scenarios/players reads it from the environment.
void use_godot(const char *program);

#endif
