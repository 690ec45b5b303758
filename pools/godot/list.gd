# list: idle nodes leave the tree; pop_front() takes the first, and shifts the rest down
#
#     var shots = preload("res://list.gd").new(preload("res://shot.tscn"), self)
#     shots.prewarm(100)
#
# Keep the pool in a member variable. Then, in place of instance() and queue_free():
#
#     var shot = shots.acquire()  # in the tree, and its reset() has run, if it has one
#     shots.release(shot)  # safe in any signal; it leaves at the end of the frame
#
# _ready() runs once, so reset() must restore what play changes, and restart timers and sounds.
#
# poolbench: order=2
extends Reference

const _LENDER: String = "_pool_lender"  # metadata: the pool's id, or _NOBODY once released
const _NOBODY: int = 0

# A node that is released while this many are idle is freed. prewarm() raises it to fit.
var max_idle: int

var _scene: PackedScene
var _parent: Node
# These hold instance ids, because the game may free any node at any time.
var _idle: Array = []
var _returning: Array = []


func _init(scene: PackedScene, parent: Node, idle_limit: int = 10000) -> void:
	_scene = scene
	_parent = parent
	max_idle = idle_limit


func prewarm(count: int) -> void:
	for _i in count:
		_idle.append(_make().get_instance_id())
	max_idle = int(max(max_idle, _idle.size()))


func acquire() -> Node:
	if not is_instance_valid(_parent):
		push_error("This pool's parent has been freed. Make a new pool for each level.")
		return null
	var node: Node = null
	while node == null:
		node = _make() if _idle.empty() else _living(_idle.pop_front())
	node.set_meta(_LENDER, get_instance_id())
	_parent.add_child(node)
	if node.has_method("reset_physics_interpolation"):
		node.call_deferred("reset_physics_interpolation")  # once the caller has placed it
	if node.has_method("reset"):
		node.call("reset")
	return node


# Ignores null, a freed node and a second release. Frees a node that this pool did not lend.
func release(object: Object) -> void:
	if not is_instance_valid(object):
		return
	var node: Node = object
	var lender: int = node.get_meta(_LENDER) if node.has_meta(_LENDER) else -1
	if lender == get_instance_id():
		node.set_meta(_LENDER, _NOBODY)
		if _returning.empty():
			call_deferred("_take_back")
		_returning.append(node.get_instance_id())
	elif lender != _NOBODY:
		node.queue_free()


# Frees all idle nodes but `keep`.
func trim(keep: int = 0) -> void:
	for ids in [_returning, _idle]:
		while not ids.empty() and _idle.size() + _returning.size() > keep:
			var node: Node = _living(ids.pop_back())
			if node:
				node.queue_free()


func _take_back() -> void:
	for id in _returning:
		var node: Node = _living(id)
		if node and _idle.size() >= max_idle:
			node.queue_free()
		elif node:
			if node.get_parent():
				node.get_parent().remove_child(node)
			_idle.append(id)
	_returning.clear()


func _make() -> Node:
	var node: Node = _scene.instance()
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
		for id in _idle + _returning:
			var node: Node = instance_from_id(id) as Node
			if node and node.get_parent():
				node.queue_free()
			elif node:
				node.free()
