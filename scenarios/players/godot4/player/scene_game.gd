# A user's scene as every kind's object. It is placed in the window and left to its own scripts, so
# the digest is worked out from when each was spawned.
extends "node_game.gd"

const Subject: GDScript = preload("res://addons/poolbench/subject.gd")
const WORLD_SIZE: int = Entity.WORLD_SIZE
# The tape says how long an object lives. No script can override queue_free(), so the root's own
# calls go to a method that does nothing.
const OWN_FREE: String = "(?<![.\\w])(self\\.)?queue_free\\b"
const STAY: String = "\nfunc poolbench_stay() -> void: pass\n"

var scene_path: String
var _scene: PackedScene
var _births: Dictionary[int, Vector2i] = {}  # by instance id: the spawns and the steps before it
var _steps: int = 0
var _width: int = ProjectSettings.get_setting("display/window/size/viewport_width")
var _height: int = ProjectSettings.get_setting("display/window/size/viewport_height")


func open(parent: Node) -> void:
	_scene = Subject.load_scene(scene_path, true)
	if not _scene:
		failure = "%s does not load" % scene_path
		return
	var sample: Node = _scene.instantiate()
	var scripts: Array[Script] = [sample.get_script()]
	sample.free()
	while scripts[0].get_base_script():
		scripts.push_front(scripts[0].get_base_script())
	for script: Script in scripts:
		script.source_code = RegEx.create_from_string(OWN_FREE).sub(script.source_code, "poolbench_stay", true)
		script.source_code += STAY
		script.reload(true)
	super(parent)


func scene_of(_kind: int) -> PackedScene:
	return _scene


func spawn(kind: int) -> Object:
	var node: Node = acquire(kind)
	if not _is_alive(node):
		return null
	var place: Vector2 = Vector2(spawns * 1237 % _width, spawns * 2731 % (_height - 1))
	node.set(&"position", Vector3(place.x, 0, place.y) as Variant if node is Node3D else place)
	_births[node.get_instance_id()] = Vector2i(spawns, _steps)
	return node


func despawn(place: int) -> void:
	if _is_alive(objects[place]):
		_births.erase(objects[place].get_instance_id())
		super(place)


func _is_alive(node: Variant) -> bool:
	if not is_instance_valid(node) or node.is_queued_for_deletion():
		failure = "%s frees itself other than by its root's queue_free()" % scene_path
	return failure.is_empty()


func step() -> void:
	_steps += 1


func state_of(place: int) -> PackedInt64Array:
	if not _is_alive(objects[place]):
		return []
	var birth: Vector2i = _births[objects[place].get_instance_id()]
	var age: int = _steps - birth.y
	var state: PackedInt64Array = [
		(birth.x * 1237 + (birth.x % 7 + 1) * age) % WORLD_SIZE,
		(birth.x * 2731 % (WORLD_SIZE - 1) + (birth.x % 5 + 1) * age) % WORLD_SIZE,
		age
	]
	for _i: int in tape.component_counts[kinds[place]]:
		state.append(age)
	return state
