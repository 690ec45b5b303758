# What games do to a pool. Each try_ function returns what went wrong, or "".
extends "level.gd"

const FAR_AWAY: Vector2 = Vector2(500, 500)
const LIMIT_NAMES: Array[String] = ["max_idle", "idle_limit", "max_size"]


func try_idle_processing() -> String:
	await open()
	prewarm(4)
	await spike(2)
	var before: Array = _each("steps")
	await wait()
	return "" if _each("steps") == before else "an idle node's _process or _physics_process runs"


func try_release_twice() -> String:
	await open()
	var node: Node = acquire()
	release(node)
	release(node)
	await wait()
	if is_instance_valid(node):
		release(node)
	await wait()
	return _lends_good_nodes()


func try_release_null() -> String:
	await open()
	release(null)
	await wait()
	return _lends_good_nodes()


func try_foreign() -> String:
	await open()
	var node: Node = scene.instantiate()
	add_child(node)
	release(node)
	await wait()
	var before: Array = _each("steps")
	add_target()
	await wait(3)
	return "it stays active" if hits or _each("steps") != before else _lends_good_nodes()


func try_trim() -> String:
	await open()
	if not methods.has("trim"):
		return "it has no trim()"
	await spike(100)
	trim()
	await wait()
	return "%d of 100 are left" % living().size() if living().size() > 50 else _lends_good_nodes()


func try_idle_limit() -> String:
	await open()
	var count: int = 2000
	for limit: String in LIMIT_NAMES:
		if limit in pool:
			pool.set(limit, 4)
			count = 40
	await spike(count)
	return "it keeps all of %d" % count if living().size() >= count else _lends_good_nodes()


func try_freed() -> String:
	await open()
	for frames: int in [0, 2]:
		await spike(3)
		var lent: Array = [acquire(), acquire()]
		release(lent[0])
		for node: Node in living():
			node.queue_free()
		release(lent[1])
		await wait(frames)
		var failure: String = _lends_good_nodes()
		if failure:
			return failure
		await wait()
	return ""


func try_physics_signal() -> String:
	await open()
	var target: Area2D = add_target()
	var node: Area2D = acquire()
	node.area_entered.connect(_release_on_hit.bind(node))
	await wait(4)
	if hits == 0:
		return "a lent node hits nothing"
	hits = 0
	add_target()
	await wait(3)
	return "it is still hit" if hits or target.get_overlapping_areas() else _lends_good_nodes()


func _release_on_hit(_target: Area2D, node: Node) -> void:
	release(node)


func try_idle() -> String:
	await open(preload("busy.tscn").instantiate())
	prewarm(1)
	var node: Node = acquire()
	node.add_to_group("joined")
	await wait(3)
	release(node)
	await wait()
	if not is_instance_valid(node):
		return ""
	var before: Dictionary = _signs_of_life(node)
	var changed: Array = await _changes(node, before)
	for group: String in ["shots", "parts", "joined"]:
		if get_tree().get_nodes_in_group(group):
			changed.append("groups")
			break
	if node.get_node("Sound").get("playing") and node.is_inside_tree():
		changed.append("sound")
	if node.get_node("Particles").call("is_visible_in_tree") and node.is_inside_tree():
		changed.append("drawing")
	if changed:
		return "these go on: " + ", ".join(changed)
	for _i: int in living().size():
		acquire()
	await wait()
	changed = await _changes(node, _signs_of_life(node))
	var is_whole: bool = changed.size() == before.size() and node.is_in_group("shots")
	return "" if is_whole and node.get("visible") else "a part stays off when it is lent again"


func _signs_of_life(node: Node) -> Dictionary:
	return {
		"processing": node.get("steps"),
		"input": node.get("inputs"),
		"a child's processing": node.get_node("Always").get("steps"),
		"timers": node.get_node("Timer").get("time_left"),
		"animation": node.get_node("Particles").get("rotation"),
		"falling": node.get_node("Body").get("position"),
	}


func _changes(node: Node, before: Dictionary) -> Array:
	get_viewport().push_input(InputEventKey.new())
	await wait(3)
	var changed: Array = []
	for sign_of_life: String in before:
		if _signs_of_life(node)[sign_of_life] != before[sign_of_life]:
			changed.append(sign_of_life)
	return changed


func try_onready() -> String:
	await open()
	prewarm(2)
	await wait()
	await spike(2)
	await spike(2)
	return "reset() runs out of the tree, or before _ready()" if _each("early_resets").max() else ""


func try_old_place() -> String:
	get_tree().physics_interpolation = true
	var failure: String = ""
	for type: String in ["Area2D", "CharacterBody2D", "RigidBody2D"]:
		if not failure:
			failure = await _move_away(ClassDB.instantiate(type))
			await clean_up()
	get_tree().physics_interpolation = false
	return failure


func _move_away(shot: Node) -> String:
	await open(shot)
	var first: Node = acquire()
	await wait(4)
	release(first)
	await wait()
	add_target()
	await wait()
	var nodes: Array = []
	for _i: int in living().size():
		nodes.append(acquire())
		nodes[-1].position = FAR_AWAY
	await wait(4)
	if hits:
		return "a reused %s is hit at its old place" % nodes[0].get_class()
	for node: Probe in nodes:
		if node.steps > 0 and node.jumped_to != FAR_AWAY:
			return "with physics interpolation, it is drawn on its way from its old place"
	return ""


func try_reparent() -> String:
	await open()
	var node: Node = acquire()
	var home: Node = node.get_parent()
	home.remove_child(node)
	add_child(node)
	release(node)
	await wait()
	if not is_instance_valid(node) or node.get_parent() == self:
		return "it does not come back"
	for _i: int in living().size():
		acquire()
	return "" if node.get_parent() == home else "it is lent again under another parent"


func try_free_pool() -> String:
	await open()
	prewarm(4)
	await spike(2)
	release(acquire())
	free_pool()
	await wait()
	var orphans: int = 0
	for node: Node in living():
		orphans += int(not node.is_inside_tree())
	return "%d nodes are left as orphans" % orphans if orphans else ""


func _each(property: String) -> Array:
	var values: Array = []
	for node: Node in living():
		values.append(node.get(property))
	return values


# More than any row leaves idle, since a queue lends its oldest first.
func _lends_good_nodes() -> String:
	var nodes: Array = []
	for _i: int in 24:
		var node: Variant = acquire()
		if not is_instance_valid(node):
			return "acquire() then gives null or a freed node"
		if node.is_queued_for_deletion():
			return "acquire() then gives a node that is about to be freed"
		if node in nodes:
			return "it then lends one node twice"
		nodes.append(node)
	return ""
