extends Area2D

export var speed: float = 100.0


func _ready() -> void:
	assert(speed == 30.0)
	Score.shots += 1


func _physics_process(delta: float) -> void:
	position.x += speed * delta


func _on_timeout() -> void:
	queue_free()
