# A tape, read before anything is timed.
extends Reference

# The fields stand for this much of a body, and a buffer for the rest.
const FIELD_BYTES: int = 64

var level_objects: int
var fps: int
var frames: int
var prewarm: PoolIntArray = PoolIntArray()  # by kind, from 0
var component_counts: PoolIntArray = PoolIntArray()
var buffer_sizes: Array = []  # of each kind, a PoolIntArray
var names: PoolStringArray = PoolStringArray()
var events: Array = []  # an array for each frame; frame 0 is the load
# None of its objects outlives a frame, so it is never drawn, and no game would make it a node.
var is_scratch: Array = []
var _live: Array = []  # the kind of each
var _live_counts: Array = []


func read(path: String) -> bool:
	var file: File = File.new()
	if file.open(path, File.READ) != OK or file.get_line() != "poolbench-tape 1":
		return false
	while not file.eof_reached():
		var words: PoolStringArray = file.get_line().split(" ")
		match words[0]:
			"level_objects", "fps", "frames":
				set(words[0], int(words[1]))
			"kind":
				_add_kind(words)
			"load", "frame":
				_add_frame(words)
	return true


func _add_frame(words: PoolStringArray) -> void:
	events.append([])
	for i in range(1, words.size()):
		var event: int = int(words[i])
		events[-1].append(event)
		if event > 0:
			_live.append(event - 1)
			_live_counts[event - 1] += 1
		else:
			_live_counts[_live[-event - 1]] -= 1
			_live[-event - 1] = _live[-1]
			_live.pop_back()
	for kind in range(names.size()):
		is_scratch[kind] = is_scratch[kind] and _live_counts[kind] == 0


func _add_kind(words: PoolStringArray) -> void:
	var components: int = int(words[5])
	var sizes: PoolIntArray = PoolIntArray()
	for _i in range(int(words[3])):
		sizes.append(int(words[4]))
	if int(words[1]) > FIELD_BYTES:
		sizes.append(int(words[1]) - FIELD_BYTES)
	prewarm.append(int(words[2]))
	component_counts.append(components)
	buffer_sizes.append(sizes)
	is_scratch.append(true)
	_live_counts.append(0)
	names.append(words.join(" ").split(" ", true, 6 + components)[-1])
