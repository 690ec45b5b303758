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
const MAX_DECIMAL_EVENTS: int = 8  # more are written in hex, which is far quicker
const FLUSH_EVERY: int = 16  # frames, which a crash may lose
const POLLED_PER_FLUSH: int = 32
const MAX_TO_POLL: int = 2000
# The low bits of an instance id are its slot, which no other live object has.
const SLOT_MASK: int = (1 << 24) - 1

var _file: FileAccess
var _frames_left: int = ProjectSettings.get_setting("poolbench/frames", -1)
var _frame: int = -1
var _started: int = _now()
var _level: int = 0
var _events: PackedInt32Array = []
var _text: String = ""  # this frame's events before those
var _made_in_code: int = 0
var _spawns: int = 0
var _scenes: Dictionary = {}  # by path: its number
var _numbers: PackedInt32Array = []  # of the instances in the tree, by slot; else 0
var _added: PackedInt64Array = []  # the instance ids of this frame's spawns and level
var _to_poll: PackedInt64Array = []
var _last_path: String = "none"
var _last_scene: int = 0
var _last_parent: Variant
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
	# The tree sends these while it is paused too.
	get_tree().physics_frame.connect(_on_step)
	get_tree().process_frame.connect(_on_step)


# The level is torn down before this, which is no part of play.
func _exit_tree() -> void:
	_events = PackedInt32Array(Array(_events).filter(func(event: int) -> bool: return event > 0))
	_close("end" + _take_events())


func _now() -> int:
	return Time.get_ticks_usec()


# What is done here is in no frame's time.
func _between_frames(_ids: PackedInt64Array) -> void:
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
			_file.store_line("unloaded %d" % _scenes[path])
	if _made_in_code:
		_file.store_line("made %d" % _made_in_code)
	_file.store_line(("load " if _frame < 0 else "frame ") + str(maxi(0, microseconds)) + _take_events())
	if _frame % FLUSH_EVERY == 0:
		_file.flush()
		_look_for_idle()
	if _to_poll.size() < MAX_TO_POLL:
		_to_poll.append_array(_added)
	_first_seen.clear()
	_made_in_code = 0
	_frame = Engine.get_process_frames()
	if _frames_left == 0:
		_close("end")
		get_tree().quit()
	_frames_left -= 1
	var added: PackedInt64Array = _added
	_added = []
	_between_frames(added)
	_started = _now()


# This and _on_leaving are all that a spawn costs, so they do little, and only with whole numbers.
# A part of a scene has an owner, and a node that has been in the tree before is ready.
func _on_added(node: Node) -> void:
	if node.owner or node.is_node_ready():
		return
	if node.scene_file_path != _last_path or node.get_parent() != _last_parent:
		if not _turn_to(node):
			return
	var id: int = node.get_instance_id()
	var slot: int = id & SLOT_MASK
	if slot >= _numbers.size():
		var more: PackedInt32Array = []
		more.resize(slot + 1)
		more.fill(0)
		_numbers.append_array(more)
	elif _numbers[slot]:
		return
	_spawns += 1
	_numbers[slot] = _spawns
	_added.append(id)
	_events.append(_last_scene)


func _on_leaving(node: Node) -> void:
	var slot: int = node.get_instance_id() & SLOT_MASK
	var number: int = _numbers[slot] if slot < _numbers.size() else 0
	if number:
		_numbers[slot] = 0
		_events.append(-number)
		if not node.is_queued_for_deletion():
			var parent: int = node.get_parent().get_instance_id()
			node.tree_entered.connect(_on_back.bind(node, number, parent), CONNECT_ONE_SHOT)


# Returns whether it is a spawn.
func _turn_to(node: Node) -> bool:
	if not node.scene_file_path:
		_made_in_code += 1
		return false
	if not _scenes.has(node.scene_file_path) and not _introduce(node):
		return false
	_last_path = node.scene_file_path
	_last_scene = _scenes[_last_path]
	_last_parent = node.get_parent()
	_watch(node.get_parent())
	return true


# The tree's node_removed would come for every part of a scene too.
func _watch(parent: Node) -> void:
	if not parent.child_exiting_tree.is_connected(_on_leaving):
		parent.child_exiting_tree.connect(_on_leaving)


func _on_back(node: Node, number: int, old_parent: int) -> void:
	_numbers[node.get_instance_id() & SLOT_MASK] = number
	_watch(node.get_parent())
	_add_signed("+" if node.get_parent().get_instance_id() == old_parent else ">", number)


func _add_signed(mark: String, number: int) -> void:
	_text = "%s %s%d" % [_take_events(), mark, number]


func _take_events() -> String:
	var text: String = _text
	if _events.size() > MAX_DECIMAL_EVENTS:
		text += " x" + _events.to_byte_array().hex_encode()
	else:
		for event: int in _events:
			text += " " + str(event)
	_events.clear()
	_text = ""
	return text


# A game's own pool may leave idle nodes in the tree. To watch every node would slow the game.
func _look_for_idle() -> void:
	for _i: int in mini(POLLED_PER_FLUSH, _to_poll.size()):
		var id: int = _to_poll[0]
		_to_poll.remove_at(0)
		var node: Node = instance_from_id(id) as Node
		if not node:
			continue
		_to_poll.append(id)
		if node.get("visible") != false or not node.is_inside_tree():
			continue
		var busy: bool = node.can_process() and (node.is_processing() or node.is_physics_processing())
		if not busy and not node.is_connected("visibility_changed", _on_shown.bind(node)):
			node.connect("visibility_changed", _on_shown.bind(node), CONNECT_ONE_SHOT)


func _on_shown(node: Node) -> void:
	var number: int = _numbers[node.get_instance_id() & SLOT_MASK]
	if number and node.get("visible"):
		_add_signed("*", number)


# Writes where the first instance of a scene goes and what the game gives it, so that others can be
# made like it. Levels and autoloads are no spawns.
func _introduce(node: Node) -> bool:
	var at_top: bool = node.get_parent() == get_tree().root
	var is_autoload: bool = at_top and ProjectSettings.has_setting("autoload/" + node.name)
	if is_autoload or node == get_tree().current_scene:
		return false
	var start: int = Time.get_ticks_usec()
	var number: String = str(_scenes.size() + 1)
	_scenes[node.scene_file_path] = number.to_int()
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
