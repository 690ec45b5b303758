# Lets an instance live, puts it away, brings it back, and takes snapshots of it and of new ones at
# the same ages. poolbench compares them. Godot 3 and 4.
extends "stage.gd"

const Snapshot: GDScript = preload("snapshot.gd")
const SEED: int = 1
const OTHER_SEEDS: Array = [2, 3, 4, 5]

var _snapshot: Snapshot = Snapshot.new()
var _node: Node
var _life: int = int(job.life)


func _exit_tree() -> void:
	_snapshot.free()


func begin() -> void:
	results.spent = []
	results.others = []
	results.others_made = []
	var steps: Array = [["_make_first"], ["_scout", 1], ["_live_new", "new"], ["_live_new", "twin"]]
	for number in OTHER_SEEDS:
		steps.append(["_make_other", number])
	next(steps + [["_make_bare"], ["_prewarm"], [], ["_live_pooled"]])


func _make(number: int, values: Dictionary) -> void:
	seed(number)
	_node = Api.instantiate(scene)
	give(_node, values)
	seed(number)
	parent.add_child(_node)


func _make_first() -> void:
	seed(SEED)
	_node = Api.instantiate(scene)
	results.made = _snapshot.take(_node)
	results.variables = _snapshot.variables
	results.scripts = {}
	_note_scripts(_node)
	results.indent = Subject.indent_of(results.scripts.get(".", {}).get("source", ""))
	results.has_reset = _node.has_method("reset")
	results.given = before.keys()
	give(_node, before)
	results.surroundings = _snapshot.take_surroundings(get_tree())
	var tweens: int = Api.tweens(get_tree()).size()
	seed(SEED)
	parent.add_child(_node)
	results.starts_tween = Api.tweens(get_tree()).size() > tweens
	results.ready = _snapshot.take(_node)
	results.surroundings_then = _snapshot.take_surroundings(get_tree())
	give(_node, after)
	Api.listen(_node, "tree_exiting", self, "_on_spent", [_node])


# Children come first, as _ready does. A source has those of the scripts that it extends.
func _note_scripts(node: Node) -> void:
	for child in node.get_children():
		_note_scripts(child)
	var script: Script = node.get_script()
	if script:
		var note: Dictionary = {"paths": [], "source": ""}
		while script:
			note.paths.append(script.resource_path)
			note.source += script.source_code + "\n"
			script = script.get_base_script()
		results.scripts[str(_node.get_path_to(node))] = note


# The first instance shows how long one lasts before it frees itself.
func _scout(age: int) -> void:
	if not is_alive(_node):
		results.frees_itself = true
		_life = age - 2
	elif age < _life + 2:
		next([["_scout", age + 1]])
	else:
		_discard()
	if _life < 1:
		finish("it frees itself within two frames, away from the game that spawned it")


func _on_spent(node: Node) -> void:
	if node.has_method("reset"):
		node.call("reset")
	results.spent.append(_snapshot.take(node))


func _discard() -> void:
	if is_alive(_node):
		_node.queue_free()


func _look(name: String) -> void:
	if is_alive(_node):
		results[name] = _snapshot.take(_node)


func _watch(name: String, then: String) -> void:
	give(_node, after)
	next([["_look", name + "_young"]] + frames(_life - 2) + [["_look_last", name + "_old", then], []])


func _look_last(name: String, then: String) -> void:
	_look(name)
	call(then)


func _live_new(name: String) -> void:
	_make(SEED, before)
	results.ready_again = _snapshot.take(_node)
	_watch(name, "_discard")


func _make_other(number: int) -> void:
	seed(number)
	_node = Api.instantiate(scene)
	results.others_made.append(_snapshot.take(_node))
	_node.free()
	_make(number, before)
	results.others.append(_snapshot.take(_node))
	give(_node, after)
	_node.queue_free()


func _make_bare() -> void:
	printerr("poolbench: bare")
	_make(SEED, {})
	results.bare = _snapshot.take(_node)
	_node.free()
	printerr("poolbench: pooled")


func _prewarm() -> void:
	prewarm(1)


func _acquire() -> void:
	seed(SEED)
	_node = pool.call("acquire")
	results.reused = _snapshot.take(_node)
	give(_node, before)


func _live_pooled() -> void:
	_acquire()
	give(_node, after)
	results.tweens = Api.tweens(get_tree()).size()
	next(frames(_life - 1) + [["_put_away"]])


func _put_away() -> void:
	if is_alive(_node):
		results.leaves_tween = Api.tweens(get_tree()).size() > results.tweens
		pool.call("release", _node)
		next([[], [], ["_bring_back", _node.get_instance_id()]])
	elif _life > 1:
		_life = _life >> 1
		next([["_live_new", "new"], ["_live_new", "twin"], ["_prewarm"], [], ["_live_pooled"]])
	else:
		finish("it frees itself as soon as a pool lends it")


func _bring_back(id: int) -> void:
	_acquire()
	if _node.get_instance_id() != id:
		finish("it frees itself while it is put away")
	_watch("reused", "_discard")
