# dict: one pool keyed by scene path; batches of 10; idle nodes leave the tree
#
#     var pool = preload("res://dict.gd").new(self)
#     pool.register("res://shot.tscn", preload("res://shot.tscn"))
#     pool.prewarm("res://shot.tscn", 100)
#
# Keep the pool in a member variable. Then, in place of instantiate() and queue_free():
#
#     var shot = pool.acquire("res://shot.tscn")  # in the tree; its reset() has run, if it has one
#     pool.release("res://shot.tscn", shot)  # safe in any signal; it leaves at the end of the frame
#
# _ready() runs once, so reset() must restore what play changes, and restart timers and sounds.
# For Godot 4.4 and later.
#
# poolbench: order=3
extends RefCounted

const BATCH: int = 10
const _LENT_AS: StringName = &"_pool_path"  # metadata: the node's path, or "" once released

## A node that is released while this many of its scene are idle is freed. prewarm() raises it.
var max_idle: int

var _parent: Node
var _scenes: Dictionary[String, PackedScene] = {}
# These hold instance ids, because the game may free any node at any time.
var _idle: Dictionary[String, Array] = {}
var _returning: Dictionary[int, String] = {}


func _init(parent: Node, idle_limit: int = 10000) -> void:
	_parent = parent
	max_idle = idle_limit


func register(path: String, scene: PackedScene) -> void:
	_scenes[path] = scene
	_idle.get_or_add(path, [] as Array[int])


func prewarm(path: String, count: int) -> void:
	for _i: int in count:
		_idle[path].append(_make(path).get_instance_id())
	max_idle = maxi(max_idle, _idle[path].size())


func acquire(path: String) -> Node:
	if not is_instance_valid(_parent):
		push_error("This pool's parent has been freed. Make a new pool for each level.")
		return null
	var idle: Array[int] = _idle[path]
	var node: Node = null
	while node == null:
		if idle.is_empty():
			for _i: int in clampi(max_idle, 1, BATCH):
				idle.append(_make(path).get_instance_id())
		node = _living(idle.pop_back())
	node.set_meta(_LENT_AS, path)
	_parent.add_child(node)
	if node.is_physics_interpolated_and_enabled():
		node.reset_physics_interpolation.call_deferred()  # once the caller has placed it
	if node.has_method(&"reset"):
		node.call(&"reset")
	return node


## Ignores null, a freed node and a second release. Frees a node that was not lent as `path`.
func release(path: String, object: Variant) -> void:
	if not is_instance_valid(object):
		return
	var node: Node = object
	var lent_as: String = node.get_meta(_LENT_AS, "?")
	if lent_as == path and _idle.has(path):
		node.set_meta(_LENT_AS, "")
		if _returning.is_empty():
			_take_back.call_deferred()
		_returning[node.get_instance_id()] = path
	elif lent_as != "":
		node.queue_free()


## Frees all idle nodes but `keep` of each scene.
func trim(keep: int = 0) -> void:
	if not _returning.is_empty():
		trim.call_deferred(keep)  # again, once those are back
	for idle: Array[int] in _idle.values():
		while idle.size() > maxi(keep, 0):
			var node: Node = _living(idle.pop_back())
			if node:
				node.queue_free()


func _take_back() -> void:
	var returning: Dictionary[int, String] = _returning
	_returning = {}  # leaving the tree emits signals, which may release more
	for id: int in returning:
		var node: Node = _living(id)
		var idle: Array[int] = _idle[returning[id]]
		if node and idle.size() >= max_idle:
			node.queue_free()
		elif node:
			if node.get_parent():
				node.get_parent().remove_child(node)
			idle.append(id)


func _make(path: String) -> Node:
	var node: Node = _scenes[path].instantiate()
	for part: Node in node.find_children("*") + [node]:
		if part is PhysicsBody2D or part is PhysicsBody3D:
			part.tree_entered.connect(_teleport.bind(part.get_instance_id()), CONNECT_DEFERRED)
	return node


static func _living(id: int) -> Node:
	var node: Node = instance_from_id(id)
	return node if node and not node.is_queued_for_deletion() else null


# A kinematic body would stay at its old place for one more physics step. A static one jumps.
static func _teleport(id: int) -> void:
	var body: Node = _living(id)
	if body and body.is_inside_tree():
		var server: Object = PhysicsServer2D if body is Node2D else PhysicsServer3D as Object
		var rid: RID = body.call(&"get_rid")
		if server.call(&"body_get_mode", rid) == PhysicsServer2D.BODY_MODE_KINEMATIC:
			server.call(&"body_set_mode", rid, PhysicsServer2D.BODY_MODE_STATIC)
			server.call(&"body_set_state", rid, 0, body.get(&"global_transform"))
			server.call(&"body_set_mode", rid, PhysicsServer2D.BODY_MODE_KINEMATIC)


# Nothing else frees a node that is out of the tree.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		var ids: Array[int] = _returning.keys()
		for idle: Array[int] in _idle.values():
			ids.append_array(idle)
		for id: int in ids:
			var node: Node = instance_from_id(id)
			if node and node.get_parent():
				node.queue_free()
			elif node:
				node.free()
