extends Area2D

signal died

const LIFE: int = 30

var health: int = 5
var age: int = 0
var shots: int = 0
var speed: float = 0.5

@onready var player: Node2D = get_node("../../Player")
@onready var sprite: Sprite2D = $Body/Sprite


func _ready() -> void:
	add_to_group("enemies")


func _physics_process(_delta: float) -> void:
	position = position.move_toward(player.position, speed)
	age += 1
	if age == LIFE:
		died.emit()
		queue_free()


func hit() -> void:
	health -= 1
	sprite.modulate = Color.RED
	add_to_group("hurt")


func describe() -> String:
	return str([position, health, age, shots, sprite.modulate, is_in_group("hurt")])


func _on_gun_timeout() -> void:
	shots += 1
