# The script of each node that a pool is tried with. It notes what happens to it.
extends Node

const NOTIFICATION_RESET_INTERPOLATION: int = 2001

static var made: Array[int] = []  # instance ids

var dirty: bool = false
var times_lent: int = 0
var steps: int = 0
var inputs: int = 0
var early_resets: int = 0
var jumped_to: Variant = null  # where it was when its interpolation was last reset

@onready var _was_ready: bool = true


func _init() -> void:
	made.append(get_instance_id())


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


func _notification(what: int) -> void:
	if what == NOTIFICATION_RESET_INTERPOLATION:
		jumped_to = get("position")
