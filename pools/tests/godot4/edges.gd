# What the Godot 4 pools promise beyond the rows of `poolbench check`. It prints "done" at the end,
# and any failure as an engine error.
#
#     godot --headless --fixed-fps 60 -s edges.gd -- POOL.gd
extends SceneTree

var _script: GDScript = load(OS.get_cmdline_user_args()[0])
var _key: Array = ["shot"] if _script.resource_path.ends_with("dict.gd") else []
var _level: Node
var _pool: RefCounted


func _initialize() -> void:
	_run()


func _run() -> void:
	await process_frame
	for test: Callable in [
		_a_nested_3d_body_is_not_hit_at_its_old_place,
		_a_pool_may_be_warmed_before_its_level_is_in_the_tree,
		_a_node_is_not_lent_again_in_the_frame_of_its_release,
		_a_freed_node_may_be_released,
		_parts_may_come_and_go,
		_a_release_while_the_level_leaves_is_safe,
		_trim_and_the_limit_keep_as_many_as_they_say,
	]:
		_level = Node.new()
		root.add_child(_level)
		await test.call()
		await _wait()
		_pool = null
		await _wait()
		if is_instance_valid(_level):
			_level.free()
		assert(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT) == 0, str(test))
	print("done")
	quit()


func _wait() -> void:
	for _i: int in 3:
		await process_frame


func _open(shot: Node) -> void:
	shot.add_to_group("shots", true)
	for part: Node in shot.find_children("*", "", true, false):
		part.owner = shot
	var scene: PackedScene = PackedScene.new()
	scene.pack(shot)
	shot.free()
	_pool = _script.new(_level) if _key else _script.new(scene, _level)
	if _key:
		_pool.call("register", _key[0], scene)


func _call(method: String, arguments: Array = []) -> Variant:
	return _pool.callv(method, _key + arguments)


func _with_shape(body: CollisionObject3D) -> CollisionObject3D:
	var collision: CollisionShape3D = CollisionShape3D.new()
	collision.shape = SphereShape3D.new()
	body.add_child(collision)
	return body


func _a_nested_3d_body_is_not_hit_at_its_old_place() -> void:
	var shot: Node3D = Node3D.new()
	shot.add_child(_with_shape(CharacterBody3D.new()))
	_open(shot)
	_pool.set("max_idle", 1)
	var target: Area3D = _with_shape(Area3D.new())
	var hits: Array[Node] = []
	target.body_entered.connect(hits.append)
	_level.add_child(target)
	for moment: Signal in [process_frame, physics_frame]:
		shot = _call("acquire")
		shot.position = Vector3.ZERO
		await _wait()
		assert(hits.size() == 1)
		hits.clear()
		_call("release", [shot])
		await _wait()
		await moment
		assert(_call("acquire") == shot)
		shot.position = Vector3(50, 0, 0)
		await _wait()
		assert(hits.is_empty())
		_call("release", [shot])
		await _wait()


func _a_pool_may_be_warmed_before_its_level_is_in_the_tree() -> void:
	_level.free()
	_level = Node.new()
	_open(Node2D.new())
	_call("prewarm", [3])
	root.add_child(_level)
	var nodes: float = Performance.get_monitor(Performance.OBJECT_COUNT)
	assert(get_nodes_in_group("shots").is_empty())
	for _i: int in 3:
		_call("acquire")
	assert(Performance.get_monitor(Performance.OBJECT_COUNT) == nodes)
	await _wait()


# As with queue_free(), a rock that splits may release itself and then read its own position.
func _a_node_is_not_lent_again_in_the_frame_of_its_release() -> void:
	_open(Node2D.new())
	var rock: Node = _call("acquire")
	_call("release", [rock])
	for _i: int in 12:
		assert(_call("acquire") != rock)
	await _wait()


func _a_freed_node_may_be_released() -> void:
	_open(Node2D.new())
	var shot: Variant = _call("acquire")
	shot.free()
	_call("release", [shot])
	shot = _call("acquire")
	_call("release", [shot])
	shot.free()
	await _wait()
	assert(is_instance_valid(_call("acquire")))


func _parts_may_come_and_go() -> void:
	_open(Node2D.new())
	_pool.set("max_idle", 1)
	var shot: Node = _call("acquire")
	var trail: Node = Node.new()
	trail.process_mode = Node.PROCESS_MODE_ALWAYS
	trail.add_to_group("trails")
	shot.add_child(trail)
	_call("release", [shot])
	await _wait()
	assert(get_nodes_in_group("trails").is_empty())
	assert(not trail.is_inside_tree() or not trail.can_process())
	trail.free()
	assert(_call("acquire") == shot)
	_call("release", [shot])


func _a_release_while_the_level_leaves_is_safe() -> void:
	_open(Node2D.new())
	_call("prewarm", [2])
	var shot: Node = _call("acquire")
	shot.tree_exiting.connect(_call.bind("release", [shot]))
	_level.queue_free()
	await _wait()


func _trim_and_the_limit_keep_as_many_as_they_say() -> void:
	_open(Node2D.new())
	_pool.set("max_idle", 4)
	_call("prewarm", [6])
	assert(_pool.get("max_idle") == 6)
	var shots: Array = []
	for _i: int in 12:
		shots.append(_call("acquire"))
	for shot: Node in shots:
		_call("release", [shot])
	await _wait()
	assert(shots.filter(is_instance_valid).size() == 6)
	_pool.call("trim", 2)
	await _wait()
	assert(shots.filter(is_instance_valid).size() == 2)
