# list: idle nodes leave the tree; pop_front() takes the first, and shifts the rest down
#
#     var shots = preload("res://list.gd").new(preload("res://shot.tscn"), self)
#     shots.prewarm(100)
#
# Then, in place of instance() and queue_free():
#
#     var shot = shots.acquire()  # in the tree; a reused one has had reset() called, if it has one
#     shots.release(shot)  # in place of queue_free(); from a physics signal, use call_deferred
#
# poolbench: order=2
extends Reference

var _scene: PackedScene
var _parent: Node
var _idle: Array = []


func _init(scene: PackedScene, parent: Node) -> void:
	_scene = scene
	_parent = parent


func prewarm(count: int) -> void:
	for _i in range(count):
		_idle.append(_scene.instance())


func acquire() -> Node:
	var node: Node = _idle.pop_front()
	if node == null:
		node = _scene.instance()
	elif node.has_method("reset"):
		node.call("reset")
	_parent.add_child(node)
	return node


func release(node: Node) -> void:
	_parent.remove_child(node)
	_idle.append(node)


# Nothing else frees a node that is out of the tree.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for node in _idle:
			node.free()
