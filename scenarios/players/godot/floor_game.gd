# The floor: no nodes. Each object is a canvas item and an area on the servers, which are kept.
extends "game.gd"

var _live: Array = []
var _idle: Array = []
var _canvas: RID
var _space: RID
var _shape: CircleShape2D = CircleShape2D.new()
var _texture: ImageTexture = ImageTexture.new()


class Shot:
	const WORLD_SIZE: int = 8192

	var item: RID = VisualServer.canvas_item_create()
	var area: RID = Physics2DServer.area_create()
	var x: int
	var y: int
	var dx: int
	var dy: int
	var age: int
	var ticks: Array = []
	var place: Transform2D = Transform2D()

	func launch(earlier_spawns: int, component_count: int) -> void:
		x = earlier_spawns * 1237 % WORLD_SIZE
		y = earlier_spawns * 2731 % (WORLD_SIZE - 1)
		dx = earlier_spawns % 7 + 1
		dy = earlier_spawns % 5 + 1
		age = 0
		ticks.resize(component_count)
		for i in component_count:
			ticks[i] = 0
		VisualServer.canvas_item_set_visible(item, true)
		Physics2DServer.area_set_shape_disabled(area, 0, false)

	func step() -> void:
		x = (x + dx) % WORLD_SIZE
		y = (y + dy) % WORLD_SIZE
		age += 1
		for i in ticks.size():
			ticks[i] += 1
		place.origin = Vector2(x, y)
		VisualServer.canvas_item_set_transform(item, place)
		Physics2DServer.area_set_transform(area, place)


func open(parent: Node) -> void:
	_canvas = parent.get_viewport().world_2d.canvas
	_space = parent.get_viewport().world_2d.space
	_shape.radius = SHAPE_RADIUS


func prewarm() -> void:
	for kind in range(tape.names.size()):
		if tape.is_scratch[kind]:
			prewarm_scratch(kind)
			continue
		for _i in range(tape.prewarm[kind]):
			_put_away(_make())


func _make() -> Shot:
	var shot: Shot = Shot.new()
	VisualServer.canvas_item_set_parent(shot.item, _canvas)
	_texture.draw(shot.item, Vector2())
	Physics2DServer.area_set_collision_layer(shot.area, OWN_LAYER)
	Physics2DServer.area_set_collision_mask(shot.area, TARGET_LAYER)
	Physics2DServer.area_set_monitorable(shot.area, true)
	Physics2DServer.area_add_shape(shot.area, _shape.get_rid(), Transform2D(), true)
	Physics2DServer.area_set_space(shot.area, _space)
	return shot


func _put_away(shot: Shot) -> void:
	VisualServer.canvas_item_set_visible(shot.item, false)
	Physics2DServer.area_set_shape_disabled(shot.area, 0, true)
	_idle.append(shot)


func spawn(kind: int) -> void:
	if tape.is_scratch[kind]:
		_live.append(take_scratch(kind))
		return
	var shot: Shot = _make() if _idle.empty() else _idle.pop_back()
	shot.launch(spawns, tape.component_counts[kind])
	_live.append(shot)


func despawn(index: int) -> void:
	if tape.is_scratch[kinds[index]]:
		put_scratch(kinds[index], _live[index])
	else:
		_put_away(_live[index])
	_live[index] = _live[-1]
	_live.pop_back()


func step() -> void:
	for shot in _live:
		shot.step()


func state_of(index: int) -> Array:
	var shot: Shot = _live[index]
	return [shot.x, shot.y, shot.age] + shot.ticks
