# A tape, read before anything is timed.
extends RefCounted

# The fields stand for this much of a body, and a buffer for the rest.
const FIELD_BYTES: int = 64

var level_objects: int
var fps: int
var frames: int
var names: PackedStringArray = []  # by kind, from 0
var prewarm: PackedInt32Array = []
var component_counts: PackedInt32Array = []
var buffer_sizes: Array[PackedInt32Array] = []
# None of its objects outlives a frame, so it is never drawn, and no game would make it a node.
var is_scratch: Array[bool] = []
var events: Array[PackedInt32Array] = []  # of each frame; frame 0 is the load
var _live: PackedInt32Array = []  # the kind of each
var _live_counts: PackedInt32Array = []


func read(path: String) -> bool:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if not file or file.get_line() != "poolbench-tape 1":
		return false
	while not file.eof_reached():
		var words: PackedStringArray = file.get_line().split(" ")
		match words[0]:
			"level_objects", "fps", "frames":
				set(words[0], int(words[1]))
			"kind":
				_add_kind(words)
			"load", "frame":
				_add_frame(words)
	return true


# So many spawns of nodes, spread evenly over the game; none if it has none.
func usual_spawns(count: int) -> PackedInt32Array:
	var all: PackedInt32Array = []
	for frame: PackedInt32Array in events:
		for event: int in frame:
			if event > 0 and not is_scratch[event - 1]:
				all.append(event)
	var chosen: PackedInt32Array = []
	for i: int in count if all else 0:
		chosen.append(all[i * all.size() / count])
	return chosen


func _add_kind(words: PackedStringArray) -> void:
	var components: int = int(words[5])
	var sizes: PackedInt32Array = []
	for _i: int in int(words[3]):
		sizes.append(int(words[4]))
	if int(words[1]) > FIELD_BYTES:
		sizes.append(int(words[1]) - FIELD_BYTES)
	names.append(" ".join(words.slice(6 + components)))
	prewarm.append(int(words[2]))
	component_counts.append(components)
	buffer_sizes.append(sizes)
	is_scratch.append(true)
	_live_counts.append(0)


func _add_frame(words: PackedStringArray) -> void:
	var frame: PackedInt32Array = []
	for word: String in words.slice(1):
		var event: int = int(word)
		frame.append(event)
		if event > 0:
			_live.append(event - 1)
			_live_counts[event - 1] += 1
		else:
			_live_counts[_live[-event - 1]] -= 1
			_live[-event - 1] = _live[-1]
			_live.resize(_live.size() - 1)
	events.append(frame)
	for kind: int in names.size():
		is_scratch[kind] = is_scratch[kind] and _live_counts[kind] == 0
