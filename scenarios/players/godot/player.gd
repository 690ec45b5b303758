# Plays a tape in Godot 3. ../README.md explains the tape, the objects and the results.
#
#     godot3-server --path PROJECT --fixed-fps 60 -s player.gd \
#         --pool=POOL.gd [--scene=res://SCENE.tscn] TAPE RESULTS PASS STRATEGY
#
# A frame lasts from one _idle to the next, so that physics and queue_free() are in it.
extends SceneTree

signal next_frame

const Tape: GDScript = preload("tape.gd")
const Game: GDScript = preload("game.gd")
const CostPlan: GDScript = preload("cost_plan.gd")
const FIXED_FPS: float = 60.0

var _tape: Tape = Tape.new()
var _game: Game
var _results: Dictionary = {}
var _waiting: bool = false


func _initialize() -> void:
	_play()


func _idle(_delta: float) -> bool:
	# A script error ends _play without a word, and then nothing waits for the frame.
	if not _waiting or (_game and _game.failure):
		_end(_game.failure if _game else "")
	else:
		_waiting = false
		emit_signal("next_frame")
	return false


func _wait() -> Object:
	_waiting = true
	return self


func _end(failure: String) -> void:
	printerr(failure)
	quit(1)


func _option(name: String) -> String:
	for argument in OS.get_cmdline_args():
		if argument.begins_with(name + "="):
			return argument.trim_prefix(name + "=")
	return ""


func _new_game(strategy: String) -> Game:
	if strategy == "floor":
		return preload("floor_game.gd").new()
	var game: Game = preload("node_game.gd").new()
	if _option("--scene"):
		game = preload("scene_game.gd").new()
		game.set("scene_path", _option("--scene"))
		for kind in range(_tape.names.size()):
			_tape.is_scratch[kind] = false
	game.reuses_scratch = strategy != "none"
	game.set("pool_script", load(_option("--pool")))
	return game


func _play() -> void:
	yield(_wait(), "next_frame")  # by now the autoloads are ready
	var arguments: Array = OS.get_cmdline_args()
	var strategy: String = arguments[-1]
	var checking: bool = arguments[-2] == "check"
	if not _tape.read(arguments[-4]):
		_end(arguments[-4] + " is not a tape of version 1")
		return
	Engine.time_scale = FIXED_FPS / _tape.fps
	var level: Node2D = Node2D.new()
	for _i in range(_tape.level_objects):
		level.add_child(Node2D.new())
	root.add_child(level)
	var parent: Node2D = Node2D.new()
	root.add_child(parent)
	current_scene = parent
	_game = _new_game(strategy)
	_game.tape = _tape
	_game.open(parent)
	paused = true  # objects that are spawned at load take no step yet
	yield(_wait(), "next_frame")

	for name in ["digests", "allocations", "objects"] if checking else ["frame_ns"]:
		_results[name] = range(_tape.frames)
	var bytes_before_load: int = OS.get_static_memory_usage()
	var start: int = OS.get_ticks_usec()
	_game.prewarm()
	_game.play(_tape.events[0])
	yield(_wait(), "next_frame")
	var load_ns: int = (OS.get_ticks_usec() - start) * 1000
	paused = false
	if checking:
		yield(_check_frames(bytes_before_load), "completed")
	else:
		_results.load_ns = [load_ns]
		yield(_time_frames(), "completed")
		yield(_measure_costs(strategy), "completed")
	_write_results(arguments[-3])
	quit(0)


func _check_frames(bytes_before_load: int) -> void:
	var peak_bytes: int = 0
	for i in range(_tape.frames):
		var first_id: int = _next_instance_id()
		_game.play(_tape.events[i + 1])
		_results.allocations[i] = _next_instance_id() - first_id - 1
		_game.step()
		yield(_wait(), "next_frame")
		_results.digests[i] = _game.digest()
		_results.objects[i] = int(Performance.get_monitor(Performance.OBJECT_COUNT))
		peak_bytes = int(max(peak_bytes, OS.get_static_memory_usage() - bytes_before_load))
	_results.peak_bytes = [peak_bytes]


# Godot 3 numbers its objects in the order in which they are made.
func _next_instance_id() -> int:
	return Reference.new().get_instance_id()


func _time_frames() -> void:
	for i in range(_tape.frames):
		var start: int = OS.get_ticks_usec()
		_game.play(_tape.events[i + 1])
		_game.step()
		yield(_wait(), "next_frame")
		_results.frame_ns[i] = (OS.get_ticks_usec() - start) * 1000
	_results.digest = [_game.digest()]


# What a frame in which a batch comes, or goes, costs beyond the next, in which nothing does.
func _measure_costs(strategy: String) -> void:
	var plan: CostPlan = CostPlan.new(_tape.events, _tape.is_scratch)
	_game.play(plan.filling)
	yield(_wait(), "next_frame")
	var coming: Array = []
	var going: Array = []
	for departures in plan.departures:
		var times: Array = []
		for events in [plan.arrivals, [], departures, []]:
			var start: int = OS.get_ticks_usec()
			_game.play(events)
			_game.step()
			yield(_wait(), "next_frame")
			times.append((OS.get_ticks_usec() - start) * 1000 / departures.size())
		coming.append(times[0] - times[1])
		going.append(times[2] - times[3])
	if coming and strategy == "none":
		_results.create_cost_ns = [_median(coming)]
		_results.destroy_cost_ns = [_median(going)]
	elif coming:
		_results.reuse_cost_ns = [_median(coming) + _median(going)]


func _median(costs: Array) -> int:
	costs.sort()
	return int(max(0, costs[costs.size() / 2]))


func _write_results(path: String) -> void:
	var file: File = File.new()
	file.open(path, File.WRITE)
	file.store_line("poolbench-results 1")
	for name in _results:
		file.store_line(name + " " + PoolStringArray(_results[name]).join(" "))
	file.store_line("end")
	file.close()
