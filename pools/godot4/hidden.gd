# hidden: idle nodes stay in the tree, hidden, disabled and out of their groups
#
#     var shots = preload("res://hidden.gd").new(preload("res://shot.tscn"), self)
#     shots.prewarm(100)
#
# Keep the pool in a member variable. Then, in place of instantiate() and queue_free():
#
#     var shot = shots.acquire()  # in the tree, and its reset() has run, if it has one
#     shots.release(shot)  # safe in any signal; it goes idle at the end of the frame
#
# _ready() runs once, so reset() must restore what play changes, and restart timers and sounds.
# Idle nodes are still among the parent's get_children(). For Godot 4.4 and later.
#
# poolbench: order=4 rank=1 colour=#a0289b,#e08adb
extends RefCounted

## A node that is released while this many are idle is freed. prewarm() raises it to fit.
var max_idle: int

var _scene: PackedScene
var _parent: Node
var _mode: Node.ProcessMode  # these four are as in a new node
var _visible: bool
var _visible_2d: bool
var _resets: bool
# These go by instance id, because the game may free any node at any time.
var _idle: Array[int] = []
var _returning: Array[int] = []
var _lent: Dictionary[int, bool] = {}  # for each node that this pool made
var _undo: Dictionary[int, Array] = {}  # calls that switch an idle node's parts on again
var _parts: Dictionary[int, Array] = {}  # a node and all below it; cleared when any of that changes
var _switches: Dictionary[int, Array] = {}  # what disabling and hiding the root would miss


func _init(scene: PackedScene, parent: Node, idle_limit: int = 10000) -> void:
	_scene = scene
	_parent = parent
	max_idle = idle_limit


func prewarm(count: int) -> void:
	if not _parent.is_inside_tree() and not _parent.is_node_ready():
		_parent.ready.connect(func() -> void: prewarm(count), CONNECT_ONE_SHOT)
		return
	max_idle = maxi(max_idle, _idle.size() + count)
	var made: Array[int] = []
	for _i: int in count:
		made.append(_make())
	_put_away(made)


func acquire() -> Node:
	var id: int = _idle.pop_back() if _idle else 0
	var node: Node = instance_from_id(id)
	while not node or node.is_queued_for_deletion():
		if not is_instance_valid(_parent):
			push_error("This pool's parent has been freed. Make a new pool for each level.")
			return null
		id = _idle.pop_back() if _idle else _make()
		node = instance_from_id(id)
	_lent[id] = true
	node.set_process_mode(_mode)
	if _visible_2d:
		var item: CanvasItem = node  # a typed call is much the faster
		item.show()
	elif _visible:
		node.call(&"show")
	if id in _undo:
		for step: Callable in _undo[id]:
			if step.is_valid():
				step.call()
		_undo.erase(id)
	if node.is_physics_interpolated_and_enabled():
		node.reset_physics_interpolation.call_deferred()  # once the caller has placed it
	if _resets:
		node.call(&"reset")
	return node


## Ignores null, a freed node and a second release. Frees a node that this pool did not lend.
func release(node: Variant) -> void:
	if not is_instance_valid(node):
		return
	var id: int = node.get_instance_id()
	if _lent.get(id):
		_lent[id] = false
		if not _returning:
			_put_away.call_deferred(_returning)
		_returning.append(id)
	elif id not in _lent:
		node.queue_free()


## Frees all idle nodes but `keep`.
func trim(keep: int = 0) -> void:
	for ids: Array[int] in [_returning, _idle]:
		while ids and _idle.size() + _returning.size() > keep:
			var node: Node = instance_from_id(ids.pop_back())
			if node:
				node.queue_free()


func _make() -> int:
	var node: Node = _scene.instantiate()
	var id: int = node.get_instance_id()
	_parent.add_child(node)
	node.tree_exited.connect(_forget_if_freed.bind(id), CONNECT_DEFERRED)
	_lent[id] = false
	_mode = node.process_mode
	_visible = node.get(&"visible") == true
	_visible_2d = _visible and node is CanvasItem
	_resets = node.has_method(&"reset")
	return id


func _put_away(ids: Array[int]) -> void:
	for id: int in ids:
		var node: Node = instance_from_id(id)
		if not node:
			continue
		if _idle.size() >= max_idle or (node.get_parent() != _parent and not _bring_home(node)):
			node.queue_free()
			continue
		if id not in _parts:
			_scan(id, node)
		for part: Node in _parts[id]:
			if part.get_groups():
				_leave_groups(part, _undo.get_or_add(id, []))
		if id in _switches:
			for switch: Callable in _switches[id]:
				_undo.get_or_add(id, []).append(switch.call())
		node.set_process_mode(Node.PROCESS_MODE_DISABLED)
		if _visible_2d:
			var item: CanvasItem = node
			item.hide()
		else:
			node.set(&"visible", false)
		_idle.append(id)
	ids.clear()


static func _leave_groups(part: Node, undo: Array) -> void:
	for group: StringName in part.get_groups():
		if not group.begins_with("_"):  # those are the engine's own
			part.remove_from_group(group)
			undo.append(part.add_to_group.bind(group))


func _bring_home(node: Node) -> bool:
	if not is_instance_valid(_parent):
		return false
	if node.get_parent():
		node.get_parent().remove_child(node)
	_parent.add_child(node)
	return true


func _scan(id: int, node: Node) -> void:
	var switches: Array[Callable] = []  # each returns the call that undoes it
	_parts[id] = [node] + node.find_children("*", "", true, false)
	for part: Node in _parts[id]:
		if not part.child_order_changed.is_connected(_on_parts_changed):
			part.child_order_changed.connect(_on_parts_changed)
		if part is PhysicsBody2D or part is PhysicsBody3D:
			switches.append(_rest_body.bind(part))
		if part.get(&"disable_mode"):
			switches.append(_switch.bind(part, &"disable_mode", 0))
		if part != node and part.process_mode != Node.PROCESS_MODE_INHERIT:
			switches.append(_switch.bind(part, &"process_mode", Node.PROCESS_MODE_DISABLED))
		var above: Node = part.get_parent()
		var inherits: bool = above is Node3D if part is Node3D else above is CanvasItem
		if part != node and &"visible" in part and (part is CanvasLayer or not inherits):
			switches.append(_switch.bind(part, &"visible", false))
	if switches:
		_switches[id] = switches


static func _switch(part: Node, property: StringName, value: Variant) -> Callable:
	var undo: Callable = part.set.bind(property, part.get(property))
	part.set(property, value)
	return undo


static func _rest_body(body: Node) -> Callable:
	body.get(&"global_transform")  # a rigid body ignores a new position until its old one is read
	return _teleport.bind(body.get_instance_id()).call_deferred


# A kinematic body would stay at its old place for one more physics step. A static one jumps.
static func _teleport(id: int) -> void:
	var body: Node = instance_from_id(id)
	if body and body.is_inside_tree():
		var server: Object = PhysicsServer2D if body is Node2D else PhysicsServer3D as Object
		var rid: RID = body.call(&"get_rid")
		if server.call(&"body_get_mode", rid) == PhysicsServer2D.BODY_MODE_KINEMATIC:
			server.call(&"body_set_mode", rid, PhysicsServer2D.BODY_MODE_STATIC)
			server.call(&"body_set_state", rid, 0, body.get(&"global_transform"))
			server.call(&"body_set_mode", rid, PhysicsServer2D.BODY_MODE_KINEMATIC)


func _on_parts_changed() -> void:
	_parts.clear()
	_switches.clear()


func _forget_if_freed(id: int) -> void:
	if not is_instance_id_valid(id):
		for table: Dictionary in [_lent, _undo, _parts, _switches]:
			table.erase(id)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for id: int in _idle + _returning:
			if is_instance_id_valid(id):
				instance_from_id(id).call(&"queue_free")
