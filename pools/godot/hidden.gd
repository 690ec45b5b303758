# hidden: idle nodes stay in the tree, hidden, disabled and out of their groups
#
#     var shots = preload("res://hidden.gd").new(preload("res://shot.tscn"), self)
#     shots.prewarm(100)
#
# Keep the pool in a member variable. Then, in place of instance() and queue_free():
#
#     var shot = shots.acquire()  # in the tree, and its reset() has run, if it has one
#     shots.release(shot)  # safe in any signal; it goes idle at the end of the frame
#
# _ready() runs once, so reset() must restore what play changes, and restart timers and sounds.
# Idle nodes are still among the parent's get_children().
#
# poolbench: order=4 rank=1 colour=#a0289b,#e08adb
extends Reference

const _ENTRY: String = "_pool_entry"  # metadata, so that it goes when the node does

# A node that is released while this many are idle is freed. prewarm() raises it to fit.
var max_idle: int

var _scene: PackedScene
var _parent: Node
var _idle: Array = []  # of Entry
var _returning: Array = []


func _init(scene: PackedScene, parent: Node, idle_limit: int = 10000) -> void:
	_scene = scene
	_parent = parent
	max_idle = idle_limit


func prewarm(count: int) -> void:
	if not _parent.is_inside_tree():
		yield(_parent, "ready")  # or the nodes would switch themselves on as they enter the tree
	for _i in count:
		_idle.append(_make())
		_idle[-1].turn_off(_idle[-1].living())
	max_idle = int(max(max_idle, _idle.size()))


func acquire() -> Node:
	if not is_instance_valid(_parent):
		push_error("This pool's parent has been freed. Make a new pool for each level.")
		return null
	var entry: Entry = _idle.pop_back()
	while entry and not entry.living():
		entry = _idle.pop_back()
	if entry:
		entry.turn_on()
	else:
		entry = _make()
	entry.lent = true
	var node: Node = entry.living()
	if node.has_method("reset"):
		node.call("reset")
	return node


# Ignores null, a freed node and a second release. Frees a node that this pool did not lend.
func release(object: Object) -> void:
	if not is_instance_valid(object):
		return
	var node: Node = object
	var entry: Entry = node.get_meta(_ENTRY) if node.has_meta(_ENTRY) else null
	if not entry or entry.id != node.get_instance_id() or entry.scene != _scene:
		node.queue_free()
	elif entry.lent:
		entry.lent = false
		if _returning.empty():
			call_deferred("_take_back")
		_returning.append(entry)


# Frees all idle nodes but `keep`.
func trim(keep: int = 0) -> void:
	for entries in [_returning, _idle]:
		while not entries.empty() and _idle.size() + _returning.size() > keep:
			entries.pop_back().discard()


func _take_back() -> void:
	for entry in _returning:
		var node: Node = entry.living()
		if not node or not is_instance_valid(_parent) or _idle.size() >= max_idle:
			entry.discard()
			continue
		if node.get_parent() != _parent:
			if node.get_parent():
				node.get_parent().remove_child(node)
			_parent.add_child(node)
		entry.turn_off(node)
		_idle.append(entry)
	_returning.clear()


func _make() -> Entry:
	var node: Node = _scene.instance()
	_parent.add_child(node)
	var entry: Entry = Entry.new(node, _scene)
	node.set_meta(_ENTRY, entry)
	return entry


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for entry in _idle + _returning:
			entry.discard()


# One node, and how to switch it off and on. It holds ids, as the game may free any part.
class Entry:
	# Godot 3 keeps a node in a group for each kind of processing. Their names, and their setters:
	const PROCESSING: Dictionary = {
		"idle_process": "set_process",
		"physics_process": "set_physics_process",
		"idle_process_internal": "set_process_internal",
		"physics_process_internal": "set_physics_process_internal",
		"_vp_input": "set_process_input",
		"_vp_unhandled_input": "set_process_unhandled_input",
		"_vp_unhandled_key_input": "set_process_unhandled_key_input",
	}
	const SWITCHES: String = "_pool_switches"  # a part's metadata: each [setter, as made, idle]

	var id: int
	var scene: PackedScene
	var lent: bool = false
	var _undo: Array = []  # [part's id, method, argument]
	var _bodies: Array = []
	var _interpolates: bool = ClassDB.class_has_method("Node", "reset_physics_interpolation")

	func _init(node: Node, from: PackedScene) -> void:
		id = node.get_instance_id()
		scene = from
		_note_switches(node)

	func living() -> Node:
		var node: Node = instance_from_id(id) as Node
		return node if node and not node.is_queued_for_deletion() else null

	func discard() -> void:
		if living():
			living().queue_free()

	func turn_on() -> void:
		for step in _undo:
			var part: Object = instance_from_id(step[0])
			if part:
				part.call(step[1], step[2])
		_undo.clear()
		if _bodies or _interpolates:
			call_deferred("_teleport")  # once the caller has placed it

	func turn_off(part: Node) -> void:
		if not part.has_meta(SWITCHES):
			_note_switches(part)
		var part_id: int = part.get_instance_id()
		if part is RigidBody2D:  # it ignores a new position until its old one is read
			_undo.append([part_id, "get", "global_transform"])
		for switch in part.get_meta(SWITCHES):
			part.call(switch[0], switch[2])
			_undo.append([part_id, switch[0], switch[1]])
		for group in part.get_groups():
			var setter: String = PROCESSING.get(group.rstrip("0123456789"), "")
			if setter:
				part.call(setter, false)
				_undo.append([part_id, setter, true])
			elif not (group.begins_with("_") or group.begins_with("root_canvas")):
				part.remove_from_group(group)
				_undo.append([part_id, "add_to_group", group])
		for child in part.get_children():
			turn_off(child)

	func _note_switches(part: Node) -> void:
		var switches: Array = []
		var above: Node = null if part.get_instance_id() == id else part.get_parent()
		var inherits: bool = above is Spatial if part is Spatial else above is CanvasItem
		if (part is CanvasItem or part is Spatial) and not inherits:
			switches.append(["set_visible", part.get("visible"), false])
		if part.is_processing():
			switches.append(["set_process", true, false])
		if part.is_physics_processing():
			switches.append(["set_physics_process", true, false])
		if part.has_method("set_disabled") and not part is Control:
			switches.append(["set_disabled", part.get("disabled"), true])
		if part.has_method("set_stream_paused"):
			switches.append(["set_stream_paused", false, true])
		if part is RigidBody2D or part is RigidBody:
			switches.append(["set_mode", part.get("mode"), RigidBody2D.MODE_STATIC])
		if part is KinematicBody2D or part is KinematicBody:
			_bodies.append(part.get_instance_id())
		part.set_meta(SWITCHES, switches)
		for child in part.get_children():
			_note_switches(child)

	# Or it would be drawn on its way from its old place, and a kinematic body be hit there.
	func _teleport() -> void:
		if living() and _interpolates:
			living().call("reset_physics_interpolation")
		for body_id in _bodies:
			var body: Node = instance_from_id(body_id) as Node
			if body and body.is_inside_tree():
				var server: Object = Physics2DServer if body is Node2D else PhysicsServer as Object
				var rid: RID = body.call("get_rid")
				server.call("body_set_mode", rid, Physics2DServer.BODY_MODE_STATIC)
				server.call("body_set_state", rid, 0, body.get("global_transform"))
				server.call("body_set_mode", rid, Physics2DServer.BODY_MODE_KINEMATIC)
