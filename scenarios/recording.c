// The spawns and despawns of a recorded Godot game. It is laid out as a trace, and replayed as one.
#define TRACE_NAME "recording"
#define TRACE_SUMMARY "the scenes that a Godot game spawned, replayed from --recording FILE"
#include "trace.c" // NOLINT(bugprone-suspicious-include): a program is built from one game's file
