# A level with one pool in it, which a trial plays.
extends Node2D

const Probe: GDScript = preload("probe.gd")
const OWN_LAYER: int = 2
const TARGET_LAYER: int = 1

var pool_script: GDScript
var methods: Dictionary  # of the pool, by name
var pool: Object
var scene: PackedScene
var parent: Node2D
var hits: int = 0  # on any target
var _key: Array = []  # the first argument of each call, where one pool serves every kind


func wait(frames: int = 2) -> void:
	for _i in frames:
		yield(get_tree(), "idle_frame")


# Makes the pool, for a scene that has this root.
func open(shot: Node = Area2D.new()) -> void:
	shot.set_script(Probe)
	if shot is CollisionObject2D:
		add_shape(shot, OWN_LAYER, TARGET_LAYER)
	for part in shot.get_children():
		part.owner = shot
	scene = PackedScene.new()
	scene.pack(shot)
	shot.free()
	Probe.MADE.clear()
	parent = Node2D.new()
	add_child(parent)
	if methods.has("register"):
		_key = ["res://shot.tscn"]
		pool = pool_script.new(parent)
		pool.call("register", _key[0], scene)
	else:
		pool = pool_script.new(scene, parent)
	if pool is Node:
		parent.add_child(pool)
	yield(wait(1), "completed")


func add_shape(body: CollisionObject2D, layer: int, mask: int) -> void:
	body.collision_layer = layer
	body.collision_mask = mask
	var collision: CollisionShape2D = CollisionShape2D.new()
	collision.shape = CircleShape2D.new()
	body.add_child(collision, true)


# At the origin.
func add_target() -> Area2D:
	var target: Area2D = Area2D.new()
	add_shape(target, TARGET_LAYER, OWN_LAYER)
	target.connect("area_entered", self, "_on_hit")
	target.connect("body_entered", self, "_on_hit")
	add_child(target)
	return target


func _on_hit(_node: Node) -> void:
	hits += 1


func prewarm(count: int) -> void:
	pool.callv("prewarm", _key + [count])


func acquire() -> Object:
	return pool.callv("acquire", _key)


func release(node: Node) -> void:
	pool.callv("release", _key + [node])


func trim() -> void:
	var needed: int = methods.trim.args.size()
	var arguments: Array = _key + [0] if needed and methods.trim.args[0].type != TYPE_INT else [0]
	arguments.resize(needed)
	pool.callv("trim", arguments)


func spike(count: int) -> void:
	var nodes: Array = []
	for _i in count:
		nodes.append(acquire())
		_spread(nodes[-1], nodes.size() - 1)
	yield(wait(), "completed")
	for node in nodes:
		release(node)
	yield(wait(), "completed")


# Or each area would be paired with all the others.
func _spread(node: Node, index: int) -> void:
	if node and node.is_inside_tree():
		node.set("position", Vector2(index % 200, floor(index / 200.0)) * 40)
		node.call("force_update_transform")


func living() -> Array:
	var nodes: Array = []
	for id in Probe.MADE:
		if instance_from_id(id):
			nodes.append(instance_from_id(id))
	return nodes


func free_pool() -> void:
	if is_instance_valid(pool) and not pool is Reference:
		pool.free()
	pool = null


func clean_up() -> void:
	yield(wait(), "completed")
	free_pool()
	yield(wait(), "completed")
	for child in get_children():
		child.free()
	for node in living():
		if is_instance_valid(node):
			node.free()


# The steps of a script, with two frames after each.
func play(steps: PoolStringArray) -> String:
	yield(open(), "completed")
	var held: Array = []
	var made_before: int = 0
	var reused: int = 0
	for step in steps:
		var count: int = int(step.substr(1))
		if step == "m":
			made_before = Probe.MADE.size()
			reused = 0
		elif step[0] == "w":
			prewarm(count)
		elif step[0] == "r":
			for _i in count:
				held[0].set_meta("held", false)
				release(held.pop_front())
		for _i in count if step[0] == "a" else 0:
			var node: Object = acquire()
			if not is_instance_valid(node) or not node is Probe:
				return "full %d acquire() gave %s" % [held.size(), node]
			if node.has_meta("held") and node.get_meta("held"):
				return "twice %d" % held.size()
			if node.dirty:
				return "dirty"
			reused += int(node.times_lent > 0)
			node.times_lent += 1
			node.dirty = true
			node.steps = 0
			node.set_meta("held", true)
			_spread(node, held.size())
			held.append(node)
		yield(wait(), "completed")
		for node in held:
			if not is_instance_valid(node) or node.steps == 0:
				return "fail a node that is lent is not in the tree and processing"
	return "done %d %d" % [Probe.MADE.size() - made_before, reused]
