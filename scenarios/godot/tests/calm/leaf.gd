# It is indented with spaces, so its reset() must be too.
extends Node2D

var age: int = 0


func _process(_delta: float) -> void:
    age += 1
    position.y += 1
