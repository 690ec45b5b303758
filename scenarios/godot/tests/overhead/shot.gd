extends Area2D

var age: int = 0


func _process(_delta: float) -> void:
	position.x += 3
	age += 1
	if age == 20:
		queue_free()
