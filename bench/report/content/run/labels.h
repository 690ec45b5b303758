// What a report calls runtimes, games and the points of a sweep.
#ifndef REPORT_CONTENT_RUN_LABELS_H
#define REPORT_CONTENT_RUN_LABELS_H

#include "model/wording.h"
#include "report/content/run/scope.h"
#include "report/document/chart.h"

// "C" or "LuaJIT"; and with the version that was run, "LuaJIT 2.1.0".
const char *runtime_name(const Group *group);
const char *runtime_title(const Run *run, const char *runtime);

// A group's place in a sweep or study, in words; null if it has none.
const char *point_phrase(const Group *group);
// "waves", or "waves (LuaJIT)" outside C and wherever the list has several runtimes.
const char *game_name(GroupList groups, const Group *group);
// What tells a group from the others in the list: its game, its point, or a parameter.
const char *group_name(GroupList groups, const Group *group);
// The same as a user selects it, for the names of charts and tables: "waves@luajit".
const char *group_key(GroupList groups, const Group *group);

// The numeric swept key with the most values; or, for points labelled like "10 idle" and
// "1,000 idle", their noun. Null if there is nothing to draw along, as for a switch.
const char *sweep_key(GroupList groups);
// NaN if the group has no number for it.
double sweep_value(const Group *group, const char *key);
// For these values, in rising order. If it has categories, the values stand at 0, 1, 2...
Axis sweep_axis(const char *key, Samples values);

#endif
