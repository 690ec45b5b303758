// What scenarios/godot/probe/reuse.gd saw of a scene. snapshot.gd there explains keys and values.
#ifndef MEASURE_GODOT_SNAPSHOTS_H
#define MEASURE_GODOT_SNAPSHOTS_H

#include "formats/json.h"

// An object of texts. Null, as when the instance was gone by then, has no keys.
typedef json_object Snapshot;

Snapshot *snapshot_named(json_object *seen, const char *name);
// Null if it has no such key.
const char *snapshot_value(Snapshot *snapshot, const char *key);
TextList snapshot_keys(Snapshot *snapshot);
// The keys with other values, or that only one has. Nodes that either lacks have only ":is a".
TextList snapshot_differences(Snapshot *a, Snapshot *b);

// "Body/Sprite" and "modulate", of "Body/Sprite:modulate".
const char *key_node(const char *key);
const char *key_rest(const char *key);
// As a report names it: "health", "Body/Sprite:modulate", "group burning", "Timer:playing".
const char *key_name(const char *key);

#endif
