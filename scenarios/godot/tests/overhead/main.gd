# Spawns 50 shots a frame, with the recorder and without it in turn, and prints the ratio.
extends Node2D

const SHOT: PackedScene = preload("res://shot.tscn")
const TURNS: int = 400
# A shot lives for two whole rounds, so the recorder sees both ends of its life or neither.
const FRAMES_IN_A_TURN: int = 5

var _spawns: int = 0
var _recorder: Node = (load("res://recorder.gd") as GDScript).new()


func _ready() -> void:
	add_child(_recorder)
	await get_tree().process_frame
	var ratios: Array[float] = []
	var plain: float = 0.0
	for _turn: int in TURNS:
		var recorded: float = await _mean_frame()
		var links: Array[Dictionary] = _recorder.get_incoming_connections()
		for link: Dictionary in links:
			link.signal.disconnect(link.callable)
		plain = await _mean_frame()
		for link: Dictionary in links:
			link.signal.connect(link.callable)
		ratios.append(recorded / plain)
	ratios.sort()
	var quartiles: Array[float] = [ratios[TURNS / 2], ratios[TURNS / 4], ratios[TURNS * 3 / 4]]
	print("recorded frames take %.3f times as long (quartiles %.3f, %.3f)" % quartiles)
	print("%d of %d spawns were recorded, and a frame takes %.0f µs" % [_recorder.get("_spawns"), _spawns, plain])
	get_tree().quit()


func _mean_frame() -> float:
	var start: int = Time.get_ticks_usec()
	for _frame: int in FRAMES_IN_A_TURN:
		await get_tree().process_frame
	return float(Time.get_ticks_usec() - start) / FRAMES_IN_A_TURN


func _process(_delta: float) -> void:
	for _i: int in 50:
		var shot: Node2D = SHOT.instantiate()
		shot.position = Vector2(_spawns * 1237 % 8192, _spawns * 2731 % 8191)
		add_child(shot)
		_spawns += 1
