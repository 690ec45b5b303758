# dict: one pool keyed by scene path; batches of 10; nodes leave the tree after a deferred return
#
# A release is safe in a physics signal, and a second release of one node is ignored.
#
#     var pool = preload("res://dict.gd").new(self)
#     pool.register("res://shot.tscn", preload("res://shot.tscn"))
#     pool.prewarm("res://shot.tscn", 100)
#
# Then, in place of instance() and queue_free():
#
#     var shot = pool.acquire("res://shot.tscn")  # it has had reset() called, if it has one
#     pool.release("res://shot.tscn", shot)  # in place of queue_free()
#
# poolbench: order=3
extends Reference

const BATCH: int = 10

var _parent: Node
var _scenes: Dictionary = {}  # by path
var _idle: Dictionary = {}  # arrays of nodes, by path; an empty one is erased
var _returning: Dictionary = {}  # paths, by node


func _init(parent: Node) -> void:
	_parent = parent


func register(path: String, scene: PackedScene) -> void:
	_scenes[path] = scene


func prewarm(path: String, count: int) -> void:
	for _i in range(count):
		_put(path, _scenes[path].instance())


func acquire(path: String) -> Node:
	if not _idle.has(path):
		prewarm(path, BATCH)
	var nodes: Array = _idle[path]
	var node: Node = nodes.pop_back()
	if nodes.empty():
		_idle.erase(path)
	if node.has_method("reset"):
		node.call("reset")
	_parent.add_child(node)
	return node


func release(path: String, node: Node) -> void:
	if _returning.empty():
		call_deferred("_take_back")
	_returning[node] = path


func _take_back() -> void:
	for node in _returning:
		_parent.remove_child(node)
		_put(_returning[node], node)
	_returning.clear()


func _put(path: String, node: Node) -> void:
	if not _idle.has(path):
		_idle[path] = []
	_idle[path].append(node)


# Nothing else frees a node that is out of the tree.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for nodes in _idle.values():
			for node in nodes:
				node.free()
