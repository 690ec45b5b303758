# With the argument "digests", it prints what is on the field in every frame.
extends Node2D

const ENEMY: PackedScene = preload("res://enemy.tscn")
const EACH_FRAME: int = 12
const WAVE: int = 250
const WAVE_EVERY: int = 100

var _frame: int = 0
var _spawns: int = 0
var _prints: bool = "digests" in OS.get_cmdline_user_args()


func _process(_delta: float) -> void:
	_frame += 1
	if _frame % 10 == 0:
		get_tree().call_group("enemies", "hit")
	if _prints:
		_print_digest()
	for _i: int in EACH_FRAME + (WAVE if _frame % WAVE_EVERY == 0 else 0):
		_spawn()


func _spawn() -> void:
	var enemy: Area2D = ENEMY.instantiate()
	enemy.position = Vector2(_spawns % 25 * 48, _spawns % 1000 / 25 * 48)
	enemy.died.connect(_on_enemy_died)
	$Enemies.add_child(enemy)
	_spawns += 1


func _on_enemy_died() -> void:
	Score.points += 1


func _print_digest() -> void:
	var states: Array = get_tree().get_nodes_in_group("enemies").map(
		func(enemy: Node) -> String: return enemy.describe()
	)
	states.sort()
	print("frame ", _frame, ": ", states.size(), " ", Score.points, " ", states.hash())
