# Plays a tape in Godot 4. ../../adding.md explains the tape, the objects and the results.
#
# A frame lasts from one process_frame to the next, so that physics and queue_free() are in it.
extends Node

signal next_frame

const Tape: GDScript = preload("tape.gd")
const Game: GDScript = preload("game.gd")
const Turns: GDScript = preload("turns.gd")
const FIXED_FPS: float = 60.0
const COST_CYCLES: int = 9
const COST_BATCH: int = 20

var _tape: Tape = Tape.new()
var _game: Game
var _results: Dictionary = {}
var _waiting: bool = false


func _ready() -> void:
	get_tree().process_frame.connect(_on_process_frame)
	_play()


func _on_process_frame() -> void:
	# A script error ends _play without a word, and then nothing waits for the frame.
	if not _waiting or (_game and _game.failure):
		_end(_game.failure if _game else "")
	else:
		_waiting = false
		next_frame.emit()


func _wait() -> Signal:
	_waiting = true
	return next_frame


func _end(failure: String) -> void:
	printerr(failure)
	get_tree().quit(1)


func _option(key: String) -> String:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with(key + "="):
			return argument.trim_prefix(key + "=")
	return ""


func _new_game(strategy: String) -> Game:
	if strategy == "floor":
		return preload("floor_game.gd").new()
	var game: Game = preload("node_game.gd").new()
	if _option("--scene"):
		game = (load("res://poolbench_player/scene_game.gd") as GDScript).new()
		game.set(&"scene_path", _option("--scene"))
	game.set(&"pool_script", load(_option("--pool")))
	game.reuses_scratch = strategy != "none"
	return game


func _play() -> void:
	await _wait()  # by now the autoloads are ready
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var strategy: String = arguments[-1]
	var checking: bool = arguments[-2] == "check"
	if not _tape.read(arguments[-4]):
		_end(arguments[-4] + " is not a tape of version 1")
		return
	Engine.time_scale = FIXED_FPS / _tape.fps
	var level: Node2D = Node2D.new()
	for _i: int in _tape.level_objects:
		level.add_child(Node2D.new())
	get_tree().root.add_child(level)
	var parent: Node2D = Node2D.new()
	get_tree().root.add_child(parent)
	get_tree().current_scene = parent
	_game = _new_game(strategy)
	_game.tape = _tape
	_game.open(parent)
	get_tree().paused = true  # objects that are spawned at load take no step yet
	await _wait()

	for series: String in ["digests", "allocations", "objects"] if checking else ["frame_ns"]:
		_results[series] = range(_tape.frames)
	var turns: Turns = Turns.new(arguments[-2] == "turns")
	turns.wait(0)
	var bytes_before_load: int = OS.get_static_memory_usage()
	var start: int = Time.get_ticks_usec()
	_game.load_level()
	await _wait()
	var load_ns: int = (Time.get_ticks_usec() - start) * 1000
	get_tree().paused = false
	if checking:
		await _check_frames(bytes_before_load)
	else:
		_results.load_ns = [load_ns]
		await _time_frames(turns)
		if turns.allowed != _tape.frames + 1:
			await _measure_costs(strategy)
	_write_results(arguments[-3])
	get_tree().quit(0)


func _check_frames(bytes_before_load: int) -> void:
	var peak_bytes: int = 0
	for i: int in _tape.frames:
		var made_before: int = _objects_made()
		_game.play(_tape.events[i + 1])
		_results.allocations[i] = _objects_made() - made_before - 1
		_game.step()
		await _wait()
		_results.digests[i] = _game.digest()
		_results.objects[i] = int(Performance.get_monitor(Performance.OBJECT_COUNT))
		peak_bytes = maxi(peak_bytes, OS.get_static_memory_usage() - bytes_before_load)
	_results.peak_bytes = [peak_bytes]


# An instance id is a slot of 24 bits, below a count of all the objects that were ever made.
func _objects_made() -> int:
	return RefCounted.new().get_instance_id() >> 24


func _time_frames(turns: Turns) -> void:
	var frame_ns: Array = _results.frame_ns
	for i: int in _tape.frames:
		turns.wait(i + 1)
		var start: int = Time.get_ticks_usec()
		_game.play(_tape.events[i + 1])
		_game.step()
		await _wait()
		frame_ns[i] = (Time.get_ticks_usec() - start) * 1000
	turns.wait(_tape.frames + 1)
	var total_ns: int = frame_ns.reduce(func(sum: int, each: int) -> int: return sum + each)
	_results.played_ns = [maxi(0, total_ns - turns.waited_ns)]
	_results.digest = [_game.digest()]


# What a frame in which a batch comes, or goes, costs beyond the next, in which nothing does.
func _measure_costs(strategy: String) -> void:
	var arrivals: PackedInt32Array = _tape.usual_spawns(COST_BATCH)
	if arrivals.is_empty():
		return
	var departures: PackedInt32Array = range(-COST_BATCH, 0)
	var coming: Array[int] = []
	var going: Array[int] = []
	for _cycle: int in COST_CYCLES:
		var times: Array[int] = []
		for events: PackedInt32Array in [arrivals, [], departures, []]:
			var start: int = Time.get_ticks_usec()
			_game.play(events)
			_game.step()
			await _wait()
			times.append((Time.get_ticks_usec() - start) * 1000 / COST_BATCH)
		coming.append(times[0] - times[1])
		going.append(times[2] - times[3])
	if strategy == "none":
		_results.create_cost_ns = [_median(coming)]
		_results.destroy_cost_ns = [_median(going)]
	else:
		_results.reuse_cost_ns = [_median(coming) + _median(going)]


func _median(costs: Array[int]) -> int:
	costs.sort()
	return maxi(0, costs[costs.size() / 2])


func _write_results(path: String) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	file.store_line("poolbench-results 1")
	for series: String in _results:
		file.store_line(series + " " + " ".join(PackedStringArray(_results[series])))
	file.store_line("end")
	file.close()
