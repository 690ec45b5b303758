# Nodes from a pool. They move in their own _process.
extends "game.gd"

const Entity: GDScript = preload("entity.gd")
const Component: GDScript = preload("component.gd")

var pool_script: GDScript
var nodes: Array = []
var _pools: Array = []  # by kind; or one for all, which has a key for each
var _keys: Array = []


func open(parent: Node) -> void:
	var methods: Dictionary = {}
	var script: Script = pool_script
	while script:
		for method in script.get_script_method_list():
			methods[method.name] = true
		script = script.get_base_script()
	for name in ["_init", "prewarm", "acquire", "release"]:
		if not methods.has(name):
			failure = "%s has no func %s" % [pool_script.resource_path, name]
			return
	if methods.has("register"):
		_pools.append(pool_script.new(parent))
	for kind in range(tape.names.size()):
		if methods.has("register"):
			_keys.append("res://" + tape.names[kind])
			_pools[0].register(_keys[kind], scene_of(kind))
		else:
			_pools.append(pool_script.new(scene_of(kind), parent))
	for pool in _pools:
		if pool is Node:
			parent.add_child(pool)


func scene_of(kind: int) -> PackedScene:
	var entity: Entity = Entity.new()
	entity.collision_layer = OWN_LAYER
	entity.collision_mask = TARGET_LAYER
	entity.component_count = tape.component_counts[kind]
	entity.buffer_sizes = tape.buffer_sizes[kind]
	for _i in range(entity.component_count):
		entity.add_child(Component.new(), true)
	var sprite: Sprite = Sprite.new()
	sprite.texture = ImageTexture.new()
	entity.add_child(sprite, true)
	var collision: CollisionShape2D = CollisionShape2D.new()
	collision.shape = CircleShape2D.new()
	collision.shape.radius = SHAPE_RADIUS
	entity.add_child(collision, true)
	for child in entity.get_children():
		child.owner = entity
	return packed(entity)


static func packed(node: Node) -> PackedScene:
	var scene: PackedScene = PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func prewarm() -> void:
	for kind in range(tape.names.size()):
		if tape.is_scratch[kind]:
			prewarm_scratch(kind)
		elif _keys.empty():
			_pools[kind].prewarm(tape.prewarm[kind])
		else:
			_pools[0].prewarm(_keys[kind], tape.prewarm[kind])


func spawn(kind: int) -> void:
	if tape.is_scratch[kind]:
		nodes.append(take_scratch(kind))
		return
	var node: Node = _pools[0].acquire(_keys[kind]) if _keys else _pools[kind].acquire()
	node.launch(spawns)
	nodes.append(node)


func despawn(index: int) -> void:
	if tape.is_scratch[kinds[index]]:
		put_scratch(kinds[index], nodes[index])
	elif _keys.empty():
		_pools[kinds[index]].release(nodes[index])
	else:
		_pools[0].release(_keys[kinds[index]], nodes[index])
	nodes[index] = nodes[-1]
	nodes.pop_back()


func state_of(index: int) -> Array:
	var entity: Entity = nodes[index]
	var state: Array = [entity.x, entity.y, entity.age]
	for component in entity.components:
		state.append(component.ticks)
	return state
