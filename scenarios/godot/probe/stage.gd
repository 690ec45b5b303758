# What the experiments on one scene share: its level, held still, and instances that are set up as
# the game's first was. An experiment is a list of steps, one for each frame. Godot 3 and 4.
extends Node

const Api: GDScript = preload("engine.gd")
const Subject: GDScript = preload("subject.gd")
const MAX_FRAMES_TO_FIND_PARENT: int = 120

var job: Dictionary = Api.read_json("res://addons/poolbench/job.json")
var results: Dictionary = {}
var scene: PackedScene
var parent: Node
var pool: Object
var before: Dictionary = {}  # what the game sets before add_child, by property
var after: Dictionary = {}
var _steps: Array = [["_find_parent", 0]]


func _init() -> void:
	Api.run_last_and_always(self)


func _enter_tree() -> void:
	Api.size_window(get_tree())


func _process(_delta: float) -> void:
	var step: Array = _steps.pop_front() if _steps else ["finish", ""]
	if step:
		callv(step[0], step.slice(1, step.size()) if step.size() > 1 else [])


# These come before the steps that are already planned. [] lets a frame pass.
func next(steps: Array) -> void:
	_steps = steps + _steps


func frames(count: int) -> Array:
	var steps: Array = []
	for _i in range(count):
		steps.append([])
	return steps


func finish(failure: String) -> void:
	if failure:
		results.failure = failure
	printerr("poolbench: done")
	Api.write_json(job.results, results)
	set_process(false)
	get_tree().quit()


func begin() -> void:
	pass


func _find_parent(waited: int) -> void:
	parent = get_node_or_null(job.parent) if job.parent else get_tree().current_scene
	if waited < 2 or (not parent and waited < MAX_FRAMES_TO_FIND_PARENT):
		next([["_find_parent", waited + 1]])
		return
	results.found_parent = parent != null
	parent = parent if parent else get_tree().current_scene
	if not parent:
		finish("its level does not load")
		return
	_hold_still(get_tree().root)
	for tween in Api.tweens(get_tree()):
		tween.pause()
	get_tree().paused = false
	next([[], ["_load_scene"]])


# The level's nodes are there to be found, but neither act nor get hit.
func _hold_still(node: Node) -> void:
	if node == self:
		return
	node.set_process(false)
	node.set_physics_process(false)
	if node is Timer:
		node.set("paused", true)
	elif node is AnimationPlayer:
		node.set("playback_active", false)
	elif node.has_method("get_shape_owners") and not node.get_class().begins_with("Static"):
		node.set("collision_layer", 0)
		node.set("collision_mask", 0)
		node.set("freeze", true)
	for child in node.get_children():
		_hold_still(child)


func _load_scene() -> void:
	printerr("poolbench: new")
	results.was_loaded = ResourceLoader.has_cached(job.scene)
	var start: int = Api.now()
	scene = load(job.scene) as PackedScene
	results.load_ns = (Api.now() - start) * 1000
	start = Api.now()
	var sample: Node = Api.instantiate(scene) if scene else null
	if not sample:
		finish("it does not load")
		return
	results.first_ns = (Api.now() - start) * 1000
	_read_setup(sample)
	sample.free()
	scene = Subject.load_scene(job.scene, false)
	pool = load("res://addons/poolbench/pool.gd").new(scene, parent)
	if pool is Node:
		parent.add_child(pool as Node)
	begin()


# Each line is "before" or "after", a property, and "value", "node" or "resource" with its text.
func _read_setup(sample: Node) -> void:
	for line in job.setup:
		var words: Array = Array(line.split(" ", true, 3))
		var value = null
		if words[2] == "value":
			value = Api.from_text(words[3].c_unescape())
		else:
			value = get_node_or_null(words[3]) if words[2] == "node" else load(words[3])
		if value == null and words[2] == "node":
			results.missing_node = words[3]  # it came later in the game, as a target does
		var usual = sample.get(words[1])
		if words[0] == "after":
			after[words[1]] = value
		elif typeof(usual) != typeof(value) or usual != value:
			before[words[1]] = value


func give(node: Node, values: Dictionary) -> void:
	for key in values:
		var value = values[key]
		node.set(key, value.duplicate(true) if typeof(value) in [TYPE_ARRAY, TYPE_DICTIONARY] else value)


# A pool gives its instances nothing before _ready. Whether they stand that is tried apart.
func prewarm(count: int) -> void:
	Api.listen(get_tree(), "node_added", self, "_on_added", [])
	pool.call("prewarm", count)
	Api.stop_listening(get_tree(), "node_added", self, "_on_added")


func _on_added(node: Node) -> void:
	if node.get_parent() == parent and not node.owner:
		give(node, before)


func is_alive(node) -> bool:
	return is_instance_valid(node) and node.is_inside_tree() and not node.is_queued_for_deletion()
