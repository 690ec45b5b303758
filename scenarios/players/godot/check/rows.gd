# What games do to a pool. Each try_ function returns what went wrong, or "".
extends "level.gd"

const FAR_AWAY: Vector2 = Vector2(500, 500)
const LIMIT_NAMES: Array = ["max_idle", "idle_limit", "max_size"]


func try_idle_processing() -> String:
	yield(open(), "completed")
	prewarm(4)
	yield(spike(2), "completed")
	var before: Array = _each("steps")
	yield(wait(), "completed")
	return "" if _each("steps") == before else "an idle node's _process or _physics_process runs"


func try_release_twice() -> String:
	yield(open(), "completed")
	var node: Node = acquire()
	release(node)
	release(node)
	yield(wait(), "completed")
	if is_instance_valid(node):
		release(node)
	yield(wait(), "completed")
	return _lends_good_nodes()


func try_release_null() -> String:
	yield(open(), "completed")
	release(null)
	yield(wait(), "completed")
	return _lends_good_nodes()


func try_foreign() -> String:
	yield(open(), "completed")
	var node: Node = scene.instance()
	add_child(node)
	release(node)
	yield(wait(), "completed")
	var before: Array = _each("steps")
	add_target()
	yield(wait(3), "completed")
	return "it stays active" if hits or _each("steps") != before else _lends_good_nodes()


func try_trim() -> String:
	yield(open(), "completed")
	if not methods.has("trim"):
		return "it has no trim()"
	yield(spike(100), "completed")
	trim()
	yield(wait(), "completed")
	return "%d of 100 are left" % living().size() if living().size() > 50 else _lends_good_nodes()


func try_idle_limit() -> String:
	yield(open(), "completed")
	var count: int = 2000
	for limit in LIMIT_NAMES:
		if limit in pool:
			pool.set(limit, 4)
			count = 40
	yield(spike(count), "completed")
	return "it keeps all of %d" % count if living().size() >= count else _lends_good_nodes()


func try_freed() -> String:
	yield(open(), "completed")
	for frames in [0, 2]:
		yield(spike(3), "completed")
		var lent: Array = [acquire(), acquire()]
		release(lent[0])
		for node in living():
			node.queue_free()
		release(lent[1])
		if frames:
			yield(wait(frames), "completed")
		var failure: String = _lends_good_nodes()
		if failure:
			return failure
		yield(wait(), "completed")
	return ""


func try_physics_signal() -> String:
	yield(open(), "completed")
	var target: Area2D = add_target()
	var node: Area2D = acquire()
	node.connect("area_entered", self, "_release_on_hit", [node])
	yield(wait(4), "completed")
	if hits == 0:
		return "a lent node hits nothing"
	hits = 0
	add_target()
	yield(wait(3), "completed")
	return "it is still hit" if hits or target.get_overlapping_areas() else _lends_good_nodes()


func _release_on_hit(_target: Area2D, node: Node) -> void:
	release(node)


func try_idle() -> String:
	yield(open(preload("busy.tscn").instance()), "completed")
	prewarm(1)
	var node: Node = acquire()
	node.add_to_group("joined")
	yield(wait(3), "completed")
	release(node)
	yield(wait(), "completed")
	if not is_instance_valid(node):
		return ""
	var before: Dictionary = _signs_of_life(node)
	var changed: Array = yield(_changes(node, before), "completed")
	for group in ["shots", "parts", "joined"]:
		if get_tree().get_nodes_in_group(group):
			changed.append("groups")
			break
	var sound: AudioStreamPlayer = node.get_node("Sound")
	if node.is_inside_tree() and sound.playing and not sound.stream_paused:
		changed.append("sound")
	if node.get_node("Particles").call("is_visible_in_tree") and node.is_inside_tree():
		changed.append("drawing")
	if changed:
		return "these go on: " + PoolStringArray(changed).join(", ")
	for _i in living().size():
		acquire()
	yield(wait(), "completed")
	changed = yield(_changes(node, _signs_of_life(node)), "completed")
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
	get_tree().input_event(InputEventKey.new())
	yield(wait(3), "completed")
	var changed: Array = []
	for sign_of_life in before:
		if _signs_of_life(node)[sign_of_life] != before[sign_of_life]:
			changed.append(sign_of_life)
	return changed


func try_onready() -> String:
	yield(open(), "completed")
	prewarm(2)
	yield(wait(), "completed")
	yield(spike(2), "completed")
	yield(spike(2), "completed")
	return "reset() runs out of the tree, or before _ready()" if _each("early_resets").max() else ""


func try_old_place() -> String:
	var failure: String = ""
	for type in ["Area2D", "KinematicBody2D", "RigidBody2D"]:
		if not failure:
			failure = yield(_move_away(ClassDB.instance(type)), "completed")
			yield(clean_up(), "completed")
	return failure


func _move_away(shot: Node) -> String:
	yield(open(shot), "completed")
	var first: Node = acquire()
	yield(wait(4), "completed")
	release(first)
	yield(wait(), "completed")
	add_target()
	yield(wait(), "completed")
	var nodes: Array = []
	for _i in living().size():
		nodes.append(acquire())
		nodes[-1].position = FAR_AWAY
	yield(wait(4), "completed")
	if hits:
		return "a reused %s is hit at its old place" % nodes[0].get_class()
	return ""


func try_reparent() -> String:
	yield(open(), "completed")
	var node: Node = acquire()
	var home: Node = node.get_parent()
	home.remove_child(node)
	add_child(node)
	release(node)
	yield(wait(), "completed")
	if not is_instance_valid(node) or node.get_parent() == self:
		return "it does not come back"
	for _i in living().size():
		acquire()
	return "" if node.get_parent() == home else "it is lent again under another parent"


func try_free_pool() -> String:
	yield(open(), "completed")
	prewarm(4)
	yield(spike(2), "completed")
	release(acquire())
	free_pool()
	yield(wait(), "completed")
	var orphans: int = 0
	for node in living():
		orphans += int(not node.is_inside_tree())
	return "%d nodes are left as orphans" % orphans if orphans else ""


func _each(property: String) -> Array:
	var values: Array = []
	for node in living():
		values.append(node.get(property))
	return values


# More than any row leaves idle, since a queue lends its oldest first.
func _lends_good_nodes() -> String:
	var nodes: Array = []
	for _i in 24:
		var node: Object = acquire()
		if not is_instance_valid(node):
			return "acquire() then gives null or a freed node"
		if node.is_queued_for_deletion():
			return "acquire() then gives a node that is about to be freed"
		if node in nodes:
			return "it then lends one node twice"
		nodes.append(node)
	return ""
