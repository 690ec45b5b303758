# queue: idle nodes leave the tree; first in, first out
#
#     var shots = preload("res://queue.gd").new(preload("res://shot.tscn"), self)
#     shots.prewarm(100)
#
# Then, in place of instance() and queue_free():
#
#     var shot = shots.acquire()  # in the tree; a reused one has had reset() called, if it has one
#     shots.release(shot)  # in place of queue_free(); from a physics signal, use call_deferred
#
# poolbench: order=1 rank=1
extends Reference

var _scene: PackedScene
var _parent: Node
# Two stacks make a queue in which nothing is shifted.
var _returned: Array = []
var _next_out: Array = []


func _init(scene: PackedScene, parent: Node) -> void:
	_scene = scene
	_parent = parent


func prewarm(count: int) -> void:
	for _i in range(count):
		_returned.append(_scene.instance())


func acquire() -> Node:
	if _next_out.empty():
		while not _returned.empty():
			_next_out.append(_returned.pop_back())
	var node: Node = _next_out.pop_back()
	if node == null:
		node = _scene.instance()
	elif node.has_method("reset"):
		node.call("reset")
	_parent.add_child(node)
	return node


func release(node: Node) -> void:
	_parent.remove_child(node)
	_returned.append(node)


# Nothing else frees a node that is out of the tree.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for node in _returned + _next_out:
			node.free()
