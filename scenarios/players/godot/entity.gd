# What a pool holds: an Area2D with a Sprite, a CollisionShape2D and a child for each component.
extends Area2D

const WORLD_SIZE: int = 8192

export var component_count: int = 0
export var buffer_sizes: PoolIntArray

var x: int
var y: int
var dx: int
var dy: int
var age: int = 0
var components: Array = []
var _buffers: Array = []


func _ready() -> void:
	for i in range(component_count):
		components.append(get_child(i))
	for size in buffer_sizes:
		var buffer: PoolByteArray = PoolByteArray()
		buffer.resize(size)
		_buffers.append(buffer)


func launch(earlier_spawns: int) -> void:
	x = earlier_spawns * 1237 % WORLD_SIZE
	y = earlier_spawns * 2731 % (WORLD_SIZE - 1)
	dx = earlier_spawns % 7 + 1
	dy = earlier_spawns % 5 + 1
	position = Vector2(x, y)
	# Or a frame's new areas would lie in a heap at the origin, each paired with all the others.
	force_update_transform()


func reset() -> void:
	age = 0
	for component in components:
		component.ticks = 0


func _process(_delta: float) -> void:
	x = (x + dx) % WORLD_SIZE
	y = (y + dy) % WORLD_SIZE
	position = Vector2(x, y)
	age += 1
	for component in components:
		component.ticks += 1
