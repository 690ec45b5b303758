# hidden: idle nodes stay in the tree, with drawing, processing and collision off
#
# What is switched is what was on when the node was made. Timers, animations and sounds run on:
# stop those yourself before a release, and start them in reset().
#
#     var shots = preload("res://hidden.gd").new(preload("res://shot.tscn"), self)
#     shots.prewarm(100)
#
# Then, in place of instance() and queue_free():
#
#     var shot = shots.acquire()  # a reused one has had reset() called, if it has one
#     shots.release(shot)  # in place of queue_free(); from a physics signal, use call_deferred
#
# poolbench: order=4 rank=0
extends Reference

var _scene: PackedScene
var _parent: Node
var _idle: Array = []
var _switches: Dictionary = {}  # by node


# The parts of one node that are turned off while it is idle.
class Switches:
	var drawn: Array = []
	var processing: Array = []
	var physics_processing: Array = []
	var shapes: Array = []

	func find_in(node: Node, under_drawn: bool) -> void:
		var draws: bool = node is CanvasItem or node is Spatial
		if draws and not under_drawn and node.get("visible"):
			drawn.append(node)
		if node.is_processing():
			processing.append(node)
		if node.is_physics_processing():
			physics_processing.append(node)
		var collides: bool = node.has_method("set_disabled") and not node is Control
		if collides and not node.get("disabled"):
			shapes.append(node)
		for child in node.get_children():
			find_in(child, draws)

	func turn(on: bool) -> void:
		for node in drawn:
			node.visible = on
		for node in processing:
			node.set_process(on)
		for node in physics_processing:
			node.set_physics_process(on)
		for shape in shapes:
			shape.disabled = not on


func _init(scene: PackedScene, parent: Node) -> void:
	_scene = scene
	_parent = parent


func prewarm(count: int) -> void:
	for _i in range(count):
		release(_make())


func acquire() -> Node:
	var node: Node = _idle.pop_back()
	if node == null:
		return _make()
	_switches[node].turn(true)
	if node.has_method("reset"):
		node.call("reset")
	return node


func release(node: Node) -> void:
	_switches[node].turn(false)
	_idle.append(node)


func _make() -> Node:
	var node: Node = _scene.instance()
	_parent.add_child(node)
	var switches: Switches = Switches.new()
	switches.find_in(node, false)
	_switches[node] = switches
	return node
