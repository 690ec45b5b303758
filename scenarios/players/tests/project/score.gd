extends Node

var shots: int = 0


func _ready() -> void:
	var file: File = File.new()
	file.open("res://written by the game", File.WRITE)
	file.close()
