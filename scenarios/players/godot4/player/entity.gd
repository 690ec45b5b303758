# What a pool holds: an Area2D with a Sprite2D, a CollisionShape2D and a child for each component.
extends Area2D

const Component: GDScript = preload("component.gd")
const WORLD_SIZE: int = 8192

@export var component_count: int = 0
@export var buffer_sizes: PackedInt32Array

var x: int
var y: int
var dx: int
var dy: int
var age: int = 0
var components: Array[Component] = []
var _buffers: Array[PackedByteArray] = []


func _ready() -> void:
	for i: int in component_count:
		components.append(get_child(i))
	for size: int in buffer_sizes:
		_buffers.append(PackedByteArray())
		_buffers[-1].resize(size)


func launch(earlier_spawns: int) -> void:
	x = earlier_spawns * 1237 % WORLD_SIZE
	y = earlier_spawns * 2731 % (WORLD_SIZE - 1)
	dx = earlier_spawns % 7 + 1
	dy = earlier_spawns % 5 + 1
	position = Vector2(x, y)


func reset() -> void:
	age = 0
	for component: Component in components:
		component.ticks = 0


func _process(_delta: float) -> void:
	x = (x + dx) % WORLD_SIZE
	y = (y + dy) % WORLD_SIZE
	position = Vector2(x, y)
	age += 1
	for component: Component in components:
		component.ticks += 1
