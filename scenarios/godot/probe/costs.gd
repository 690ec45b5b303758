# Times batches of instances that come and go, without a pool and with one, in turn. A batch is
# timed by whole frames, so the work that the engine leaves for later is in it. Godot 3 and 4.
extends "stage.gd"

const MIN_CYCLES: int = 9
const MAX_CYCLES: int = 300
const SPACING_2D: float = 64.0
const SPACING_3D: float = 4.0

var _nodes: Array = []
var _stamps: Array = []
var _making: int = 0
var _deadline: int = 0
var _spread: float = 1.0
var _broken: int = 0


func begin() -> void:
	results.cycles = []
	var node: Node = Api.instantiate(scene)
	give(node, before)
	var start: int = Api.now()
	parent.add_child(node)
	results.first_ns += (Api.now() - start) * 1000
	give(node, after)
	node.queue_free()
	next([[], ["_prewarm"], [], ["_start"]])


func _prewarm() -> void:
	var start: int = Api.now()
	prewarm(int(job.prewarm))
	results.prewarm_ns = (Api.now() - start) * 1000 / job.prewarm


func _start() -> void:
	_deadline = Api.now() + int(job.seconds * 1e6)
	_cycle()


func _cycle() -> void:
	var cycles: int = results.cycles.size() >> 1
	if _broken > MIN_CYCLES + cycles:
		finish("it frees itself within three frames, away from the game that spawned it")
	elif cycles < MIN_CYCLES or (cycles < MAX_CYCLES and Api.now() < _deadline):
		var steps: Array = []
		for pooled in [false, true]:
			steps += [["_come", pooled], ["_stamp"], ["_stamp"], ["_go", pooled], ["_stamp"], ["_stamp"]]
			steps.append(["_store", pooled])
		next(steps + [["_cycle"]])


func _stamp() -> void:
	_stamps.append(Api.own_time())


func _come(pooled: bool) -> void:
	_making = 0
	_stamps = [Api.own_time()]
	for i in range(int(job.batch)):
		var start: int = Api.now()
		var node: Node = pool.call("acquire") if pooled else Api.instantiate(scene)
		_making += Api.now() - start
		give(node, before)
		if not pooled:
			parent.add_child(node)
		give(node, after)
		_place(node, i)
		_nodes.append(node)


# Side by side: in one spot, each would collide with all the others.
func _place(node: Node, index: int) -> void:
	var side: int = int(ceil(sqrt(job.batch)))
	var offset: Vector2 = Vector2(index % side, floor(float(index) / side)) * _spread
	if node is Node2D:
		node.set("position", node.get("position") + offset * SPACING_2D)
	elif Api.is_3d(node):
		node.call("global_translate", Vector3(offset.x, 0, offset.y) * SPACING_3D)


func _go(pooled: bool) -> void:
	_stamp()
	for node in _nodes:
		if not is_alive(node):
			_stamps.clear()
		elif pooled:
			pool.call("release", node)
		else:
			node.queue_free()
	_nodes.clear()


# Six frames: the batch comes, settles, lives, goes, has gone, and nothing happens.
func _store(pooled: bool) -> void:
	_stamp()
	if _stamps.size() == 7:
		results.cycles.append({"pooled": pooled, "making_us": _making, "stamps_us": _stamps})
	else:
		_broken += 1
		_spread /= 2  # those at the edge may have left the screen
		if pooled:
			prewarm(int(job.batch))
