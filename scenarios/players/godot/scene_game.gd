# A user's scene as every kind's object. It is placed in the window and left to its own scripts, so
# the digest is worked out from when each was spawned.
extends "node_game.gd"

const WORLD_SIZE: int = Entity.WORLD_SIZE
# The tape says how long an object lives, so a scene's own queue_free() must do nothing.
const HOLD: String = """
var poolbench_held: bool = false
func queue_free() -> void: if not poolbench_held: .queue_free()
"""

var scene_path: String
var _scene: PackedScene
var _births: Array = []  # of each live object: the spawns and the steps before it
var _steps: int = 0
var _width: int = ProjectSettings.get_setting("display/window/size/width")
var _height: int = ProjectSettings.get_setting("display/window/size/height")


func open(parent: Node) -> void:
	_scene = load("res://addons/poolbench/subject.gd").load_scene(scene_path, true)
	if not _scene:
		failure = "%s does not load" % scene_path
		return
	var sample: Node = _scene.instance()
	var script: GDScript = sample.get_script() as GDScript
	sample.free()
	if script and not "func queue_free" in script.source_code:
		script.source_code += HOLD
		script.reload(true)
	.open(parent)


func scene_of(_kind: int) -> PackedScene:
	return _scene


func spawn(kind: int) -> void:
	var node: Node = _pools[0].acquire(_keys[kind]) if _keys else _pools[kind].acquire()
	if not _is_alive(node):
		return
	node.set("poolbench_held", true)
	var place: Vector2 = Vector2(spawns * 1237 % _width, spawns * 2731 % (_height - 1))
	if node is Spatial:
		node.set("translation", Vector3(place.x, 0, place.y))
	else:
		node.set("rect_position" if node is Control else "position", place)
	node.propagate_call("force_update_transform", [], true)  # as in entity.gd
	nodes.append(node)
	_births.append([spawns, _steps])


func despawn(index: int) -> void:
	if failure or not _is_alive(nodes[index]):
		return
	var node: Node = nodes[index]
	node.set("poolbench_held", false)
	.despawn(index)
	if is_instance_valid(node):
		node.set("poolbench_held", true)
	_births[index] = _births[-1]
	_births.pop_back()


func _is_alive(node: Object) -> bool:
	if not is_instance_valid(node) or node.is_queued_for_deletion():
		failure = "%s frees itself other than by its root's queue_free()" % scene_path
	return failure.empty()


func step() -> void:
	_steps += 1


func state_of(index: int) -> Array:
	var earlier: int = _births[index][0]
	var age: int = _steps - _births[index][1]
	var state: Array = [
		(earlier * 1237 + (earlier % 7 + 1) * age) % WORLD_SIZE,
		(earlier * 2731 % (WORLD_SIZE - 1) + (earlier % 5 + 1) * age) % WORLD_SIZE,
		age
	]
	for _i in range(tape.component_counts[kinds[index]]):
		state.append(age)
	return state
