# dict: one pool keyed by scene path; batches of 10; idle nodes leave the tree
#
#     var pool = preload("res://dict.gd").new(self)
#     pool.register("res://shot.tscn", preload("res://shot.tscn"))
#     pool.prewarm("res://shot.tscn", 100)
#
# Keep the pool in a member variable. Then, in place of instance() and queue_free():
#
#     var shot = pool.acquire("res://shot.tscn")  # in the tree; its reset() has run, if it has one
#     pool.release("res://shot.tscn", shot)  # safe in any signal; it leaves at the end of the frame
#
# _ready() runs once, so reset() must restore what play changes, and restart timers and sounds.
#
# poolbench: order=3
extends Reference

const BATCH: int = 10
const _LENT_AS: String = "_pool_path"  # metadata: the node's path, or "" once released

# A node that is released while this many of its scene are idle is freed. prewarm() raises it.
var max_idle: int

var _parent: Node
var _scenes: Dictionary = {}
# These hold instance ids, because the game may free any node at any time.
var _idle: Dictionary = {}
var _returning: Dictionary = {}


func _init(parent: Node, idle_limit: int = 10000) -> void:
	_parent = parent
	max_idle = idle_limit


func register(path: String, scene: PackedScene) -> void:
	_scenes[path] = scene
	_idle[path] = _idle.get(path, [])


func prewarm(path: String, count: int) -> void:
	for _i in count:
		_idle[path].append(_make(path).get_instance_id())
	max_idle = int(max(max_idle, _idle[path].size()))


func acquire(path: String) -> Node:
	if not is_instance_valid(_parent):
		push_error("This pool's parent has been freed. Make a new pool for each level.")
		return null
	var idle: Array = _idle[path]
	var node: Node = null
	while node == null:
		if idle.empty():
			for _i in int(clamp(max_idle, 1, BATCH)):
				idle.append(_make(path).get_instance_id())
		node = _living(idle.pop_back())
	node.set_meta(_LENT_AS, path)
	_parent.add_child(node)
	if node.has_method("reset_physics_interpolation"):
		node.call_deferred("reset_physics_interpolation")  # once the caller has placed it
	if node.has_method("reset"):
		node.call("reset")
	return node


# Ignores null, a freed node and a second release. Frees a node that was not lent as `path`.
func release(path: String, object: Object) -> void:
	if not is_instance_valid(object):
		return
	var node: Node = object
	var lent_as: String = node.get_meta(_LENT_AS) if node.has_meta(_LENT_AS) else "?"
	if lent_as == path and _idle.has(path):
		node.set_meta(_LENT_AS, "")
		if _returning.empty():
			call_deferred("_take_back")
		_returning[node.get_instance_id()] = path
	elif lent_as != "":
		node.queue_free()


# Frees all idle nodes but `keep` of each scene.
func trim(keep: int = 0) -> void:
	if not _returning.empty():
		call_deferred("trim", keep)  # again, once those are back
	for idle in _idle.values():
		while idle.size() > max(keep, 0):
			var node: Node = _living(idle.pop_back())
			if node:
				node.queue_free()


func _take_back() -> void:
	var returning: Dictionary = _returning
	_returning = {}  # leaving the tree emits signals, which may release more
	for id in returning:
		var node: Node = _living(id)
		var idle: Array = _idle[returning[id]]
		if node and idle.size() >= max_idle:
			node.queue_free()
		elif node:
			if node.get_parent():
				node.get_parent().remove_child(node)
			idle.append(id)


func _make(path: String) -> Node:
	var node: Node = _scenes[path].instance()
	_watch_bodies(node)
	return node


static func _living(id: int) -> Node:
	var node: Node = instance_from_id(id) as Node
	return node if node and not node.is_queued_for_deletion() else null


func _watch_bodies(part: Node) -> void:
	if part is KinematicBody2D or part is KinematicBody:
		var id: int = part.get_instance_id()
		var _error: int = part.connect("tree_entered", self, "_teleport", [id], CONNECT_DEFERRED)
	for child in part.get_children():
		_watch_bodies(child)


# A kinematic body would stay at its old place for one more physics step. A static one jumps.
func _teleport(id: int) -> void:
	var body: Node = _living(id)
	if body and body.is_inside_tree():
		var server: Object = Physics2DServer if body is Node2D else PhysicsServer as Object
		var rid: RID = body.call("get_rid")
		server.call("body_set_mode", rid, Physics2DServer.BODY_MODE_STATIC)
		server.call("body_set_state", rid, 0, body.get("global_transform"))
		server.call("body_set_mode", rid, Physics2DServer.BODY_MODE_KINEMATIC)


# Nothing else frees a node that is out of the tree.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		var ids: Array = _returning.keys()
		for idle in _idle.values():
			ids += idle
		for id in ids:
			var node: Node = instance_from_id(id) as Node
			if node and node.get_parent():
				node.queue_free()
			elif node:
				node.free()
