# Spawns 50 shots a frame, with the recorder and without it in turn, and prints the ratio.
extends Node2D

const SHOT: PackedScene = preload("res://shot.tscn")
const TURNS: int = 100
const SETTLING_FRAMES: int = 21
const TIMED_FRAMES: int = 32

var _spawns: int = 0


func _ready() -> void:
	var ratios: Array[float] = []
	var plain: float = 0.0
	for _turn: int in TURNS:
		plain = await _mean_frame()
		var recorder: Node = (load("res://recorder.gd") as GDScript).new()
		add_child(recorder)
		ratios.append(await _mean_frame() / plain)
		recorder.queue_free()
	ratios.sort()
	var quartiles: Array[float] = [ratios[TURNS / 2], ratios[TURNS / 4], ratios[TURNS * 3 / 4]]
	print("recorded frames take %.3f times as long (quartiles %.3f, %.3f)" % quartiles)
	print("a frame takes %.0f µs" % plain)
	get_tree().quit()


func _mean_frame() -> float:
	var start: int = 0
	for frame: int in SETTLING_FRAMES + TIMED_FRAMES:
		if frame == SETTLING_FRAMES:
			start = Time.get_ticks_usec()
		await get_tree().process_frame
	return float(Time.get_ticks_usec() - start) / TIMED_FRAMES


func _process(_delta: float) -> void:
	for _i: int in 50:
		var shot: Node2D = SHOT.instantiate()
		shot.position = Vector2(_spawns * 1237 % 8192, _spawns * 2731 % 8191)
		add_child(shot)
		_spawns += 1
