# Its _ready() rolls dice, and reads what its spawner set.
extends Node2D

var worth: int = 1
var spin: float = 0.0
var label: String = ""


func _ready() -> void:
	spin = randf()
	label = "%d gold" % worth


func _process(_delta: float) -> void:
	rotation += spin
