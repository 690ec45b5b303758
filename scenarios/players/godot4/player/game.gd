# The live objects of a tape. This much is shared by nodes from a pool and by the floor.
extends RefCounted

const Tape: GDScript = preload("tape.gd")
const SHAPE_RADIUS: float = 4.0
# Objects look for the layer of targets, and not for one another.
const OWN_LAYER: int = 2
const TARGET_LAYER: int = 1

var tape: Tape
var spawns: int = 0
var objects: Array[Object] = []
var kinds: Array[int] = []  # of those objects, from 0
var failure: String = ""
# The pools hold nodes, so beside any of them scratch data waits in a plain array.
var reuses_scratch: bool = true
var _idle_scratch: Array[Array] = []  # by kind


class Scratch:
	var buffers: Array[PackedByteArray] = []

	func _init(sizes: PackedInt32Array) -> void:
		for size: int in sizes:
			buffers.append(PackedByteArray())
			buffers[-1].resize(size)


func load_level() -> void:
	for kind: int in tape.names.size():
		_idle_scratch.append([])
		if not tape.is_scratch[kind]:
			prewarm(kind, tape.prewarm[kind])
		elif reuses_scratch:
			for _i: int in tape.prewarm[kind]:
				_idle_scratch[kind].append(Scratch.new(tape.buffer_sizes[kind]))
	play(tape.events[0])


func play(events: PackedInt32Array) -> void:
	for event: int in events:
		if event > 0:
			var kind: int = event - 1
			objects.append(_take_scratch(kind) if tape.is_scratch[kind] else spawn(kind))
			kinds.append(kind)
			spawns += 1
			continue
		var place: int = -event - 1
		if not tape.is_scratch[kinds[place]]:
			despawn(place)
		elif reuses_scratch:
			_idle_scratch[kinds[place]].append(objects[place])
		objects[place] = objects[-1]
		kinds[place] = kinds[-1]
		objects.pop_back()
		kinds.pop_back()


func _take_scratch(kind: int) -> Scratch:
	var idle: Array = _idle_scratch[kind]
	return idle.pop_back() if idle else Scratch.new(tape.buffer_sizes[kind])


# Untimed.
func open(_parent: Node) -> void:
	pass


func prewarm(_kind: int, _count: int) -> void:
	pass


func spawn(_kind: int) -> Object:
	return null


func despawn(_place: int) -> void:
	pass


# For objects that the engine does not process.
func step() -> void:
	pass


# An object's x, y, age and components' ticks.
func state_of(_place: int) -> PackedInt64Array:
	return []


func digest() -> int:
	var folded: int = 0
	for place: int in kinds.size():
		folded = folded * 31 + kinds[place] + 1
		for value: int in state_of(place):
			folded = (folded * 31 + value) & 0xFFFFFFFF
	return folded
