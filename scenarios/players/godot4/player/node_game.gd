# Nodes from a pool. They move in their own _process.
extends "game.gd"

const Entity: GDScript = preload("entity.gd")
const Component: GDScript = preload("component.gd")

var pool_script: GDScript
var _pools: Array[Object] = []  # by kind; or one for all, which has a key for each
var _keys: PackedStringArray = []


func open(parent: Node) -> void:
	if not pool_script or not pool_script.can_instantiate():
		failure = "the pool does not load"
		return
	var methods: PackedStringArray = []
	for method: Dictionary in pool_script.get_script_method_list():
		methods.append(method.name)
	for method: String in ["_init", "prewarm", "acquire", "release"]:
		if method not in methods:
			failure = "%s has no func %s" % [pool_script.resource_path, method]
			return
	if "register" in methods:
		_pools.append(pool_script.new(parent))
	for kind: int in tape.names.size():
		if "register" in methods:
			_keys.append("res://" + tape.names[kind])
			_pools[0].register(_keys[kind], scene_of(kind))
		else:
			_pools.append(pool_script.new(scene_of(kind), parent))
	for pool: Object in _pools:
		if pool is Node:
			parent.add_child(pool)


func scene_of(kind: int) -> PackedScene:
	var entity: Entity = Entity.new()
	entity.collision_layer = OWN_LAYER
	entity.collision_mask = TARGET_LAYER
	entity.component_count = tape.component_counts[kind]
	entity.buffer_sizes = tape.buffer_sizes[kind]
	for _i: int in entity.component_count:
		entity.add_child(Component.new(), true)
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = PlaceholderTexture2D.new()
	entity.add_child(sprite, true)
	var circle: CircleShape2D = CircleShape2D.new()
	circle.radius = SHAPE_RADIUS
	var collision: CollisionShape2D = CollisionShape2D.new()
	collision.shape = circle
	entity.add_child(collision, true)
	for child: Node in entity.get_children():
		child.owner = entity
	var scene: PackedScene = PackedScene.new()
	scene.pack(entity)
	entity.free()
	return scene


func prewarm(kind: int, count: int) -> void:
	if _keys:
		_pools[0].prewarm(_keys[kind], count)
	else:
		_pools[kind].prewarm(count)


func acquire(kind: int) -> Node:
	return _pools[0].acquire(_keys[kind]) if _keys else _pools[kind].acquire()


func spawn(kind: int) -> Object:
	var entity: Entity = acquire(kind)
	if entity:
		entity.launch(spawns)
	else:
		failure = "the pool is full at %d" % kinds.count(kind)
	return entity


func despawn(place: int) -> void:
	if _keys:
		_pools[0].release(_keys[kinds[place]], objects[place])
	else:
		_pools[kinds[place]].release(objects[place])


func state_of(place: int) -> PackedInt64Array:
	var entity: Entity = objects[place]
	var state: PackedInt64Array = [entity.x, entity.y, entity.age]
	for component: Component in entity.components:
		state.append(component.ticks)
	return state
