# All that can be seen of an instance, for Godot 3 and 4. Godot 3 has no name for the type Variant.
#
# A key is "PATH:PROPERTY", or "PATH:WHAT NAME" for what is no property. PATH is empty for the root,
# and has "#N" for the Nth child where Godot made up its name. A value is a GDScript expression, as
# the root would write it, or starts with "<" where there is none.
extends Object

const Api: GDScript = preload("engine.gd")
const OURS: String = "res://addons/poolbench/"
const MAX_ITEMS: int = 64
const MAX_DEPTH: int = 3
const WRITTEN_AS_IS: Array = [
	"Vector2", "Vector2i", "Vector3", "Vector3i", "Vector4", "Vector4i", "Color", "Rect2", "Rect2i",
	"Quat", "Quaternion", "NodePath"
]
# These follow from what plays, or from being in the tree.
const IGNORED: Array = [
	"script", "autostart", "playing", "stream_paused", "current_animation", "playback_active",
	"frame_progress", "frame_coords", "seed", "__meta__", "layout_mode", "anchors_preset"
]

var values: Dictionary = {}
var variables: Array = []  # the keys that are variables of scripts
var _root: Node


func take(root: Node) -> Dictionary:
	_root = root
	values = {}
	variables = []
	_add_node(root, "")
	return values


# The variables of the level and of the autoloads.
func take_surroundings(tree: SceneTree) -> Dictionary:
	_root = tree.root
	values = {}
	for node in tree.root.get_children():
		if not _is_ours(node):
			_add_properties(node, "%s:" % node.name, PROPERTY_USAGE_SCRIPT_VARIABLE, MAX_DEPTH)
	return values


func _add_node(node: Node, path: String) -> void:
	var at: String = path + ":"
	values[at + "is a"] = Api.scene_of(node) if Api.scene_of(node) else node.get_class()
	_add_properties(node, at, PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE, 0)
	values[at + "runs process"] = Api.to_text(node.is_processing())
	values[at + "runs physics_process"] = Api.to_text(node.is_physics_processing())
	for group in node.get_groups():
		if not _is_internal(str(group)):
			values[at + "group " + group] = "true"
	for event in node.get_signal_list():
		for connection in node.get_signal_connection_list(event.name):
			var ends: Array = Api.ends_of(connection)
			if _is_scripted(connection, ends[2], ends[3]):
				values["%ssignal %s %s" % [at, ends[1], ends[3]]] = "true"
	for connection in node.get_incoming_connections():
		var ends: Array = Api.ends_of(connection)
		if _is_scripted(connection, node, ends[3]) and not _is_inside(ends[0]):
			values["%shears %s %s" % [at, ends[1], ends[3]]] = "true"
	_add_playing(node, at)
	var count: int = 0
	for child in node.get_children():
		if not child.is_queued_for_deletion():
			var name: String = "#%d" % count if "@" in str(child.name) else str(child.name)
			_add_node(child, path + "/" + name if path else name)
			count += 1
	values[at + "has children"] = str(count)


func _is_internal(group: String) -> bool:
	for start in ["_", "idle_process", "physics_process", "root_canvas"]:
		if group.begins_with(start):
			return true
	return false


# An inner class, as a pool has, does not say which file it is from.
func _is_ours(object: Object) -> bool:
	var script: Script = object.get_script()
	if not script:
		return false
	return script.resource_path.begins_with(OURS) or not (script.resource_path or object is Node)


func _is_inside(object: Object) -> bool:
	var node: Node = object as Node
	while node and node != _root:
		node = node.get_parent()
	return node != null


# One that a script of the game made, as against the editor, the engine or the pool.
func _is_scripted(connection: Dictionary, target: Object, method: String) -> bool:
	if connection.get("flags", 0) & CONNECT_PERSIST or not target or _is_ours(target):
		return false
	return method != "" and not "::" in method and (target.get_script() != null or method == "queue_free")


# The value starts it again, or stops it. "has played" is how far it has come.
func _add_playing(node: Node, at: String) -> void:
	var call: String = ""
	if node is Timer:
		call = "stop()" if node.call("is_stopped") else "start()"
		values[at + "has played"] = str(node.get("time_left"))
	elif node is AnimationPlayer:
		var animation: String = node.get("current_animation")
		call = "play(%s)" % Api.to_text(animation) if animation else "stop()"
		values[at + "has played"] = str(node.get("current_animation_position")) if animation else "0"
	elif node.has_method("is_playing") and node.has_method("stop"):
		call = "play()" if node.call("is_playing") else "stop()"
	elif node.has_method("restart") and node.get("emitting"):
		call = "restart()"
	if call:
		values[at + "is playing"] = call


func _add_properties(object: Object, at: String, usage: int, depth: int) -> void:
	for property in object.get_property_list():
		var is_variable: bool = property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE != 0
		if not property.usage & usage or (property.name in IGNORED and not is_variable):
			continue
		if property.name.begins_with("metadata/_"):  # the editor's, or the pool's
			continue
		var value = object.get(property.name)
		var key: String = at + property.name
		values[key] = _expression(value, 0)
		if is_variable:
			variables.append(key)
		if typeof(value) == TYPE_OBJECT and depth < MAX_DEPTH and _is_private(value):
			_add_properties(value, key + ":", usage, depth + 1)


# An object that each instance has its own copy of.
func _is_private(object) -> bool:
	if not is_instance_valid(object) or object is Node or object is Script:
		return false
	if object is Resource:
		return object.resource_local_to_scene or object.resource_path == ""
	return object.get_script() != null


func _expression(value, depth: int) -> String:
	if typeof(value) == TYPE_OBJECT:
		return _object_expression(value)
	if typeof(value) in [TYPE_ARRAY, TYPE_DICTIONARY]:
		return _container_expression(value, depth)
	var text: String = Api.to_text(value)
	var type: String = text.split("(")[0]
	if text.length() > 16 * MAX_ITEMS:
		return "<%d>" % text.hash()
	if type in ["Callable", "Signal", "RID"]:
		return "<%s>" % type
	if type in ["Transform", "Transform3D"]:
		return "%s(%s, %s, %s, %s)" % [type, Api.to_text(value.basis.x), Api.to_text(value.basis.y), Api.to_text(value.basis.z), Api.to_text(value.origin)]
	var is_literal: bool = type == text or text.ends_with('"') or type in WRITTEN_AS_IS
	if is_literal and (text.ends_with('"') or not ("inf" in text or "nan" in text)):
		return text.replace("\n", "\\n")
	return '%s("%s")' % [Api.PARSE, text.c_escape()]


func _object_expression(object) -> String:
	if not is_instance_valid(object):
		return "null"
	if object is Node and _is_inside(object):
		var path: String = str(_root.get_path_to(object))
		return "<a child>" if "@" in path else "get_node(%s)" % Api.to_text(path)
	if object is Node and object.is_inside_tree():
		return "get_node(%s)" % Api.to_text(str(object.get_path()))
	if object is Resource and object.resource_path and not object.resource_local_to_scene:
		return "load(%s)" % Api.to_text(object.resource_path)
	return "<%s>" % object.get_class()


func _container_expression(container, depth: int) -> String:
	var is_array: bool = typeof(container) == TYPE_ARRAY
	if depth > MAX_DEPTH:
		return "<nested>"
	var text: String = ""
	var is_whole: bool = container.size() <= MAX_ITEMS
	for item in container:
		var parts: Array = [_expression(item, depth + 1)]
		if not is_array:
			parts.append(_expression(container[item], depth + 1))
		is_whole = is_whole and parts[0][0] != "<" and parts[-1][0] != "<"
		text += (", " if text else "") + (parts[0] if is_array else "%s: %s" % parts)
	return ("[%s]" if is_array else "{%s}") % text if is_whole else "<%d>" % text.hash()
