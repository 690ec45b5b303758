# The script of each node that a pool is tried with. It notes what happens to it.
extends Node

const MADE: Array = []  # instance ids

var dirty: bool = false
var times_lent: int = 0
var steps: int = 0
var inputs: int = 0
var early_resets: int = 0

onready var _was_ready: bool = true


func _init() -> void:
	MADE.append(get_instance_id())


func reset() -> void:
	dirty = false
	if not (_was_ready and is_inside_tree()):
		early_resets += 1


func _process(_delta: float) -> void:
	steps += 1


func _physics_process(_delta: float) -> void:
	steps += 1


func _input(_event: InputEvent) -> void:
	inputs += 1
