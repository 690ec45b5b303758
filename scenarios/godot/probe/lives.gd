# Takes snapshots of some of a playing game's own instances as they leave, for what only the game
# does to them, such as a hit. Godot 4.
extends Node

const Api: GDScript = preload("engine.gd")
const Snapshot: GDScript = preload("snapshot.gd")
# The first few are watched, and then ever fewer.
const THINNING: float = 1.2

var _snapshot: Snapshot = Snapshot.new()
var _spawns: Dictionary = {}  # by scene
var _next_watched: Dictionary = {}
var _spent: Dictionary = {}  # by scene: snapshots


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_added)


func _exit_tree() -> void:
	Api.write_json("res://addons/poolbench/lives.json", _spent)
	_snapshot.free()


func _on_added(node: Node) -> void:
	var path: String = node.scene_file_path
	if not path or node.owner or node.is_node_ready() or node.get_parent() == get_tree().root:
		return
	_spawns[path] = _spawns.get(path, 0) + 1
	if _spawns[path] >= _next_watched.get(path, 0):
		_next_watched[path] = _spawns[path] * THINNING
		node.tree_exiting.connect(_on_leaving.bind(node))


func _on_leaving(node: Node) -> void:
	if not node.is_queued_for_deletion():
		return
	if node.has_method("reset") and node.get_method_argument_count("reset") == 0:
		printerr("poolbench: reset")
		node.call("reset")
		printerr("poolbench: play")
	_spent.get_or_add(node.scene_file_path, []).append(_snapshot.take(node))
