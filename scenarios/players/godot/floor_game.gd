# The floor: no nodes. Each object is a canvas item and an area on the servers, which are kept.
extends "game.gd"

var _live: Array = []
var _idle: Array = []
var _canvas: RID
var _space: RID
var _shape: CircleShape2D = CircleShape2D.new()
var _texture: ImageTexture = ImageTexture.new()


class Shot:
	var item: RID = VisualServer.canvas_item_create()
	var area: RID = Physics2DServer.area_create()
	var x: int
	var y: int
	var dx: int
	var dy: int
	var age: int
	var ticks: Array = []


func open(parent: Node) -> void:
	_canvas = parent.get_viewport().world_2d.canvas
	_space = parent.get_viewport().world_2d.space
	_shape.radius = SHAPE_RADIUS


func prewarm() -> void:
	for count in tape.prewarm:
		for _i in range(count):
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
	var shot: Shot = _make() if _idle.empty() else _idle.pop_back()
	shot.x = spawns * 1237 % WORLD_SIZE
	shot.y = spawns * 2731 % (WORLD_SIZE - 1)
	shot.dx = spawns % 7 + 1
	shot.dy = spawns % 5 + 1
	shot.age = 0
	shot.ticks.clear()
	for _i in range(tape.component_counts[kind]):
		shot.ticks.append(0)
	VisualServer.canvas_item_set_visible(shot.item, true)
	Physics2DServer.area_set_shape_disabled(shot.area, 0, false)
	_live.append(shot)
	.spawn(kind)


func despawn(index: int) -> void:
	_put_away(_live[index])
	_live[index] = _live[-1]
	_live.pop_back()
	.despawn(index)


func step() -> void:
	for shot in _live:
		shot.x = (shot.x + shot.dx) % WORLD_SIZE
		shot.y = (shot.y + shot.dy) % WORLD_SIZE
		shot.age += 1
		for i in range(shot.ticks.size()):
			shot.ticks[i] += 1
		var place: Transform2D = Transform2D(0.0, Vector2(shot.x, shot.y))
		VisualServer.canvas_item_set_transform(shot.item, place)
		Physics2DServer.area_set_transform(shot.area, place)


func state_of(index: int) -> Array:
	var shot: Shot = _live[index]
	return [shot.x, shot.y, shot.age] + shot.ticks
