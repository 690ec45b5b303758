# The floor: no nodes. Each object is a canvas item and an area on the servers, which are kept.
extends "game.gd"

var _idle: Array[Shot] = []
var _world: World2D
var _shape: CircleShape2D = CircleShape2D.new()
var _texture: Texture2D = PlaceholderTexture2D.new()


class Shot:
	const WORLD_SIZE: int = 8192

	var item: RID = RenderingServer.canvas_item_create()
	var area: RID = PhysicsServer2D.area_create()
	var x: int
	var y: int
	var dx: int
	var dy: int
	var age: int
	var ticks: PackedInt64Array = []

	func launch(earlier_spawns: int, component_count: int) -> void:
		x = earlier_spawns * 1237 % WORLD_SIZE
		y = earlier_spawns * 2731 % (WORLD_SIZE - 1)
		dx = earlier_spawns % 7 + 1
		dy = earlier_spawns % 5 + 1
		age = 0
		ticks.resize(component_count)
		ticks.fill(0)
		switch(true)

	func switch(on: bool) -> void:
		RenderingServer.canvas_item_set_visible(item, on)
		PhysicsServer2D.area_set_shape_disabled(area, 0, not on)

	func step() -> void:
		x = (x + dx) % WORLD_SIZE
		y = (y + dy) % WORLD_SIZE
		age += 1
		for i: int in ticks.size():
			ticks[i] += 1
		var place: Transform2D = Transform2D(Vector2.RIGHT, Vector2.DOWN, Vector2(x, y))
		RenderingServer.canvas_item_set_transform(item, place)
		PhysicsServer2D.area_set_transform(area, place)


func open(parent: Node) -> void:
	_world = parent.get_viewport().world_2d
	_shape.radius = SHAPE_RADIUS


func prewarm(_kind: int, count: int) -> void:
	for _i: int in count:
		_idle.append(_make())


func _make() -> Shot:
	var shot: Shot = Shot.new()
	RenderingServer.canvas_item_set_parent(shot.item, _world.canvas)
	_texture.draw(shot.item, Vector2.ZERO)
	PhysicsServer2D.area_set_collision_layer(shot.area, OWN_LAYER)
	PhysicsServer2D.area_set_collision_mask(shot.area, TARGET_LAYER)
	PhysicsServer2D.area_set_monitorable(shot.area, true)
	PhysicsServer2D.area_add_shape(shot.area, _shape.get_rid())
	shot.switch(false)
	PhysicsServer2D.area_set_space(shot.area, _world.space)
	return shot


func spawn(kind: int) -> Object:
	var shot: Shot = _idle.pop_back() if _idle else _make()
	shot.launch(spawns, tape.component_counts[kind])
	return shot


func despawn(place: int) -> void:
	var shot: Shot = objects[place]
	shot.switch(false)
	_idle.append(shot)


func step() -> void:
	for shot: Shot in objects:
		shot.step()


func state_of(place: int) -> PackedInt64Array:
	var shot: Shot = objects[place]
	return PackedInt64Array([shot.x, shot.y, shot.age]) + shot.ticks
