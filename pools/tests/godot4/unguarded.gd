# unguarded: the design of `hidden` with none of its guards, to time what those cost. Not for games.
extends RefCounted

var _scene: PackedScene
var _parent: Node
var _idle: Array[Node2D] = []


func _init(scene: PackedScene, parent: Node) -> void:
	_scene = scene
	_parent = parent


func prewarm(count: int) -> void:
	for _i: int in count:
		release(_make())


func acquire() -> Node2D:
	var node: Node2D = _idle.pop_back()
	if not node:
		return _make()
	node.set_process_mode(Node.PROCESS_MODE_INHERIT)
	node.set_visible(true)
	node.call(&"reset")
	return node


func release(node: Node2D) -> void:
	node.set_process_mode(Node.PROCESS_MODE_DISABLED)
	node.set_visible(false)
	_idle.append(node)


func _make() -> Node2D:
	var node: Node2D = _scene.instantiate()
	_parent.add_child(node)
	return node
