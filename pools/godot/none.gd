# none: no pool; instance() on spawn and queue_free() on despawn
#
# poolbench: order=0
extends Reference

var _scene: PackedScene
var _parent: Node


func _init(scene: PackedScene, parent: Node) -> void:
	_scene = scene
	_parent = parent


func prewarm(_count: int) -> void:
	pass


func acquire() -> Node:
	var node: Node = _scene.instance()
	_parent.add_child(node)
	return node


func release(node: Node) -> void:
	node.queue_free()


func trim(_keep: int = 0) -> void:
	pass
