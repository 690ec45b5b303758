# The live objects of a tape. This much is shared by nodes from a pool and by the floor.
extends Reference

const Tape: GDScript = preload("tape.gd")
const SHAPE_RADIUS: float = 4.0
# Objects look for the layer of targets, and not for one another.
const OWN_LAYER: int = 2
const TARGET_LAYER: int = 1

var tape: Tape
var spawns: int = 0
var kinds: Array = []  # of the live objects, from 0
var failure: String = ""
# The pools hold nodes, so beside any of them scratch data waits in a plain array.
var reuses_scratch: bool = true
var _idle_scratch: Dictionary = {}  # by kind


class Scratch:
	var buffers: Array = []

	func _init(sizes: PoolIntArray) -> void:
		for size in sizes:
			var buffer: PoolByteArray = PoolByteArray()
			buffer.resize(size)
			buffers.append(buffer)


func prewarm_scratch(kind: int) -> void:
	_idle_scratch[kind] = []
	for _i in range(tape.prewarm[kind] if reuses_scratch else 0):
		_idle_scratch[kind].append(Scratch.new(tape.buffer_sizes[kind]))


func take_scratch(kind: int) -> Scratch:
	var idle: Array = _idle_scratch[kind]
	return idle.pop_back() if idle else Scratch.new(tape.buffer_sizes[kind])


func put_scratch(kind: int, scratch: Scratch) -> void:
	if reuses_scratch:
		_idle_scratch[kind].append(scratch)


func play(events: Array) -> void:
	for event in events:
		if event > 0:
			spawn(event - 1)
			kinds.append(event - 1)
			spawns += 1
		else:
			despawn(-event - 1)
			kinds[-event - 1] = kinds[-1]
			kinds.pop_back()


# Untimed.
func open(_parent: Node) -> void:
	pass


func prewarm() -> void:
	pass


func spawn(_kind: int) -> void:
	pass


func despawn(_index: int) -> void:
	pass


# For objects that the engine does not process.
func step() -> void:
	pass


# An object's x, y, age and components' ticks.
func state_of(_index: int) -> Array:
	return []


func digest() -> int:
	var folded: int = 0
	for index in range(kinds.size()):
		folded = folded * 31 + kinds[index] + 1
		for value in state_of(index):
			folded = (folded * 31 + value) & 0xFFFFFFFF
	return folded
