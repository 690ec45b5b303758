# Records which scenes a Godot 4 game spawns and frees, and how long each frame takes.
#
# Add this file under Project Settings > Globals > Autoload, and play. It prints where the recording
# goes. Then: poolbench run --game YOUR_PROJECT --recording FILE
#
# It changes nothing in the game. README.md beside it describes the format.
extends Node

# The project setting poolbench/recording names another file. poolbench sets the others.
const DEFAULT_PATH: String = "user://poolbench.recording"
const DEFAULT_FPS: int = 60
const MAX_VALUE_LENGTH: int = 2000
const POLLED_PER_FRAME: int = 4

var _file: FileAccess
var _frames_left: int = ProjectSettings.get_setting("poolbench/frames", -1)
var _frame: int = -1
var _started: int = _now()
var _level: int = 0
var _events: PackedStringArray = []
var _made_in_code: int = 0
var _spawns: int = 0
var _scenes: Dictionary = {}  # by path: its number, as text
var _numbers: Dictionary = {}  # of the instances in the tree, by instance id
var _added: Array = []  # the instance ids of this frame's spawns and level
var _to_poll: Array = []
var _first_seen: PackedStringArray = []  # the scenes that were new in this frame


func _enter_tree() -> void:
	if ProjectSettings.get_setting("poolbench/recorder", name) != name:
		return  # poolbench plays a copy of the project, with a recorder of its own
	var path: String = ProjectSettings.get_setting("poolbench/recording", DEFAULT_PATH)
	_file = FileAccess.open(path, FileAccess.WRITE)
	if not _file:
		push_error("poolbench can't write " + path)
		return
	print("poolbench records to ", _file.get_path_absolute())
	var fixed_fps: int = ProjectSettings.get_setting("poolbench/fps", 0)
	var version: Dictionary = Engine.get_version_info()
	_file.store_line("poolbench-recording 1")
	_file.store_line("engine %d.%d.%d %s" % [version.major, version.minor, version.patch, _build()])
	_file.store_line("fps %d" % (fixed_fps if fixed_fps else _screen_fps()))
	_file.store_line("clock " + ("fixed" if fixed_fps else "real"))
	_file.flush()
	get_tree().node_added.connect(_on_added)
	get_tree().node_removed.connect(_on_removed)
	# The tree sends these while it is paused too.
	get_tree().physics_frame.connect(_on_step)
	get_tree().process_frame.connect(_on_step)


# The level is torn down before this, which is no part of play.
func _exit_tree() -> void:
	var spawns: Array = Array(_events).filter(func(event: String) -> bool: return event[0] != "-")
	_close(" ".join(PackedStringArray(["end"] + spawns)))


func _now() -> int:
	return Time.get_ticks_usec()


# What is done here is in no frame's time.
func _between_frames(_ids: Array) -> void:
	pass


func _build() -> String:
	return "editor" if OS.has_feature("editor") else "debug" if OS.is_debug_build() else "release"


func _screen_fps() -> int:
	var rate: int = roundi(DisplayServer.screen_get_refresh_rate())
	return Engine.max_fps if Engine.max_fps > 0 else rate if rate > 0 else DEFAULT_FPS


func _close(last_line: String) -> void:
	if _file:
		_file.store_line(last_line)
		_file = null
		get_tree().node_added.disconnect(_on_added)
		get_tree().node_removed.disconnect(_on_removed)


# A frame starts with its first step, of physics or of processing.
func _on_step() -> void:
	if _frame == Engine.get_process_frames() or not _file:
		return
	var microseconds: int = _now() - _started
	var level: Node = get_tree().current_scene
	if level and level.get_instance_id() != _level:
		_level = level.get_instance_id()
		_added.append(_level)
		_file.store_line(("level " + level.scene_file_path).strip_edges())
	for path: String in _first_seen:
		if not ResourceLoader.has_cached(path):
			_file.store_line("unloaded " + _scenes[path])
	if _made_in_code:
		_file.store_line("made %d" % _made_in_code)
	_events.insert(0, ("load %d" if _frame < 0 else "frame %d") % maxi(0, microseconds))
	_file.store_line(" ".join(_events))
	_file.flush()
	_events.clear()
	_first_seen.clear()
	_made_in_code = 0
	_frame = Engine.get_process_frames()
	if _frames_left == 0:
		_close("end")
		get_tree().quit()
	_frames_left -= 1
	_look_for_idle()
	var added: Array = _added
	_added = []
	_between_frames(added)
	_started = _now()


# A part of a scene has an owner, and a node that has been in the tree before is ready.
func _on_added(node: Node) -> void:
	if node.owner or node.is_node_ready():
		return
	var path: String = node.scene_file_path
	if not path:
		_made_in_code += 1
		return
	var id: int = node.get_instance_id()
	if _numbers.has(id) or (not _scenes.has(path) and not _introduce(node)):
		return
	_spawns += 1
	_numbers[id] = _spawns
	_added.append(id)
	_events.append(_scenes[path])


func _on_removed(node: Node) -> void:
	var id: int = node.get_instance_id()
	if not _numbers.has(id):
		return
	var number: int = _numbers[id]
	_numbers.erase(id)
	_events.append(str(-number))
	if not node.is_queued_for_deletion():
		var parent: int = node.get_parent().get_instance_id()
		node.tree_entered.connect(_on_back.bind(node, number, parent), CONNECT_ONE_SHOT)


func _on_back(node: Node, number: int, old_parent: int) -> void:
	_numbers[node.get_instance_id()] = number
	_events.append(("+%d" if node.get_parent().get_instance_id() == old_parent else ">%d") % number)


# A game's own pool may leave idle nodes in the tree. To watch every node would slow the game.
func _look_for_idle() -> void:
	if _to_poll.is_empty():
		_to_poll = _numbers.keys()
	for _i: int in mini(POLLED_PER_FRAME, _to_poll.size()):
		var node: Node = instance_from_id(_to_poll.pop_back()) as Node
		if not node or node.get("visible") != false or not node.is_inside_tree():
			continue
		var busy: bool = node.can_process() and (node.is_processing() or node.is_physics_processing())
		if not busy and not node.is_connected("visibility_changed", _on_shown.bind(node)):
			node.connect("visibility_changed", _on_shown.bind(node), CONNECT_ONE_SHOT)


func _on_shown(node: Node) -> void:
	if node.get("visible") and _numbers.has(node.get_instance_id()):
		_events.append("*%d" % _numbers[node.get_instance_id()])


# Writes where the first instance of a scene goes and what the game gives it, so that others can be
# made like it. Levels and autoloads are no spawns.
func _introduce(node: Node) -> bool:
	var at_top: bool = node.get_parent() == get_tree().root
	var is_autoload: bool = at_top and ProjectSettings.has_setting("autoload/" + node.name)
	if is_autoload or node == get_tree().current_scene:
		return false
	var start: int = Time.get_ticks_usec()
	var number: String = str(_scenes.size() + 1)
	_scenes[node.scene_file_path] = number
	_first_seen.append(node.scene_file_path)
	_file.store_line("scene " + node.scene_file_path)
	_file.store_line("parent %s %s" % [number, node.get_parent().get_path()])
	_write_values("before " + number, node, {})
	node.ready.connect(_on_first_ready.bind(number, node), CONNECT_ONE_SHOT)
	_started += Time.get_ticks_usec() - start
	return true


func _on_first_ready(number: String, node: Node) -> void:
	_write_later_values.call_deferred(number, node.get_instance_id(), _values_of(node))


func _write_later_values(number: String, id: int, known: Dictionary) -> void:
	if _file and is_instance_id_valid(id):
		_write_values("after " + number, instance_from_id(id) as Node, known)


func _write_values(start: String, node: Node, known: Dictionary) -> void:
	var values: Dictionary = _values_of(node)
	for key: String in values:
		if values[key] != known.get(key, ""):
			_file.store_line("%s %s %s" % [start, key, values[key]])


func _values_of(node: Node) -> Dictionary:
	var keys: Array[String] = ["position", "rotation", "scale", "velocity", "linear_velocity"]
	for property: Dictionary in node.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			keys.append(property.name)
	var values: Dictionary = {}
	for key: String in keys:
		var text: String = _text_of(node.get(key), node)
		if text and text.length() <= MAX_VALUE_LENGTH:
			values[key] = text
	return values


# Empty for what can't be found again in another process.
func _text_of(value: Variant, node: Node) -> String:
	if typeof(value) != TYPE_OBJECT:
		return "value " + var_to_str(value).c_escape() if _is_plain(value, 0) else ""
	if not is_instance_valid(value):
		return ""
	if value is Node and value.is_inside_tree() and value != node and not node.is_ancestor_of(value):
		return "node %s" % value.get_path()
	return "resource " + value.resource_path if value is Resource and value.resource_path else ""


func _is_plain(value: Variant, depth: int) -> bool:
	if value is Array or value is Dictionary:
		var items: Array = value if value is Array else value.keys() + value.values()
		return depth < 4 and items.all(_is_plain.bind(depth + 1))
	return typeof(value) not in [TYPE_NIL, TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]
