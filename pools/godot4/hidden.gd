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

const _ENTRY: StringName = &"_pool_entry"  # metadata, so that it goes when the node does

## A node that is released while this many are idle is freed. prewarm() raises it to fit.
var max_idle: int

var _scene: PackedScene
var _parent: Node
var _idle: Array[Entry] = []
var _returning: Array[Entry] = []


func _init(scene: PackedScene, parent: Node, idle_limit: int = 10000) -> void:
	_scene = scene
	_parent = parent
	max_idle = idle_limit


func prewarm(count: int) -> void:
	if not _parent.is_inside_tree() and not _parent.is_node_ready():
		_parent.ready.connect(func() -> void: prewarm(count), CONNECT_ONE_SHOT)
		return
	for _i: int in count:
		_idle.append(_make())
		_idle[-1].turn_off()
	max_idle = maxi(max_idle, _idle.size())


func acquire() -> Node:
	if not is_instance_valid(_parent):
		push_error("This pool's parent has been freed. Make a new pool for each level.")
		return null
	var entry: Entry = _idle.pop_back()
	while entry and (not is_instance_valid(entry.node) or entry.node.is_queued_for_deletion()):
		entry = _idle.pop_back()
	if entry:
		entry.turn_on()
	else:
		entry = _make()
	entry.lent = true
	var node: Node = entry.node
	if entry.bodies or node.is_physics_interpolated_and_enabled():
		entry.teleport.call_deferred()  # once the caller has placed it
	if node.has_method(&"reset"):
		node.call(&"reset")
	return node


## Ignores null, a freed node and a second release. Frees a node that this pool did not lend.
func release(object: Variant) -> void:
	if not is_instance_valid(object):
		return
	var node: Node = object
	var entry: Entry = node.get_meta(_ENTRY) if node.has_meta(_ENTRY) else null
	if not entry or entry.node != node or entry.scene != _scene:
		node.queue_free()
	elif entry.lent:
		entry.lent = false
		if _returning.is_empty():
			_take_back.call_deferred()
		_returning.append(entry)


## Frees all idle nodes but `keep`.
func trim(keep: int = 0) -> void:
	for entries: Array[Entry] in [_returning, _idle]:
		while not entries.is_empty() and _idle.size() + _returning.size() > keep:
			entries.pop_back().discard()


func _take_back() -> void:
	for entry: Entry in _returning:
		var alive: bool = is_instance_valid(entry.node) and is_instance_valid(_parent)
		if not alive or _idle.size() >= max_idle:
			entry.discard()
			continue
		var holder: Node = entry.node.get_parent()
		if holder != _parent:
			if holder:
				holder.remove_child(entry.node)
			_parent.add_child(entry.node)
		entry.turn_off()
		_idle.append(entry)
	_returning.clear()


func _make() -> Entry:
	var node: Node = _scene.instantiate()
	_parent.add_child(node)
	var entry: Entry = Entry.new(node, _scene)
	node.set_meta(_ENTRY, entry)
	return entry


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for entry: Entry in _idle + _returning:
			entry.discard()


# One node, and how to switch it off and on.
class Entry:
	var node: Node
	var scene: PackedScene
	var lent: bool = false
	var bodies: Array[int] = []  # by instance id
	var _mode: Node.ProcessMode
	var _visible: bool
	var _parts: Array[Node] = []  # the node and all below it
	var _parts_changed: bool = false
	var _switches: Array[Array] = []  # [part, property, idle value], where the root's won't do
	var _undo: Array[Callable] = []

	func _init(made: Node, from: PackedScene) -> void:
		node = made
		scene = from
		_mode = node.process_mode
		_visible = node.get(&"visible") == true
		_scan(node)

	func turn_off() -> void:
		if _parts_changed:
			_parts_changed = false
			for found: Array in [_parts, _switches, bodies]:
				found.clear()
			_scan(node)
		for switch: Array in _switches:
			var part: Node = switch[0]
			_undo.append(part.set.bind(switch[1], part.get(switch[1])))
			part.set(switch[1], switch[2])
		for part: Node in _parts:
			for group: StringName in part.get_groups():
				if not group.begins_with("_"):  # those are the engine's own
					part.remove_from_group(group)
					_undo.append(part.add_to_group.bind(group))
		for id: int in bodies:  # a rigid body ignores a new position until its old one is read
			instance_from_id(id).get(&"global_transform")
		node.process_mode = Node.PROCESS_MODE_DISABLED
		node.set(&"visible", false)

	func turn_on() -> void:
		node.process_mode = _mode
		node.set(&"visible", _visible)
		while _undo:
			var step: Callable = _undo.pop_back()
			if step.is_valid():
				step.call()

	func discard() -> void:
		if is_instance_valid(node):
			node.queue_free()

	# Or it would be drawn on its way from its old place, and a kinematic body be hit there.
	func teleport() -> void:
		if not is_instance_valid(node) or not node.is_inside_tree():
			return
		node.reset_physics_interpolation()
		for id: int in bodies.filter(is_instance_id_valid):
			var body: Node = instance_from_id(id)
			var server: Object = PhysicsServer2D if body is Node2D else PhysicsServer3D as Object
			var rid: RID = body.call(&"get_rid")
			if server.call(&"body_get_mode", rid) == PhysicsServer2D.BODY_MODE_KINEMATIC:
				server.call(&"body_set_mode", rid, PhysicsServer2D.BODY_MODE_STATIC)
				server.call(&"body_set_state", rid, 0, body.get(&"global_transform"))
				server.call(&"body_set_mode", rid, PhysicsServer2D.BODY_MODE_KINEMATIC)

	func _scan(part: Node) -> void:
		_parts.append(part)
		if not part.child_order_changed.is_connected(_on_parts_changed):
			part.child_order_changed.connect(_on_parts_changed)
		if part is PhysicsBody2D or part is PhysicsBody3D:
			bodies.append(part.get_instance_id())
		if part.get(&"disable_mode"):
			_switches.append([part, &"disable_mode", CollisionObject2D.DISABLE_MODE_REMOVE])
		for child: Node in part.get_children():
			if child.process_mode != Node.PROCESS_MODE_INHERIT:
				_switches.append([child, &"process_mode", Node.PROCESS_MODE_DISABLED])
			var inherits: bool = child is CanvasItem and part is CanvasItem
			if &"visible" in child and not (inherits or child is Node3D and part is Node3D):
				_switches.append([child, &"visible", false])
			_scan(child)

	func _on_parts_changed() -> void:
		_parts_changed = true
