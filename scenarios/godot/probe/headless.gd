# The recorder, for a game that poolbench plays headless. With nothing drawn, Godot tells no node
# that it has left the screen, and many games free their mobs and shots on that. Godot 4.
extends "recorder.gd"

const Api: GDScript = preload("engine.gd")

var _on_screen: Dictionary[int, bool] = {}  # by the instance id of a notifier


func _enter_tree() -> void:
	Api.size_window(get_tree())
	super()


func _now() -> int:
	return Api.own_time()


# Whole scenes are searched after the frame, so that the frame itself pays nothing for it.
func _between_frames(added: PackedInt64Array) -> void:
	if _file:
		_file.flush()  # so that a crash or a hang loses no frame
		_look_for_idle()
	for id: int in added:
		var node: Node = instance_from_id(id) as Node
		for type: String in ["VisibleOnScreenNotifier2D", "VisibleOnScreenNotifier3D"] if node else []:
			for notifier: Node in [node] if node.is_class(type) else node.find_children("*", type, true, false):
				_on_screen.get_or_add(notifier.get_instance_id(), false)
	for id: int in _on_screen.keys():
		var notifier: Node = instance_from_id(id) as Node
		if not notifier:
			_on_screen.erase(id)
		elif _on_screen[id] != _is_on_screen(notifier):
			_on_screen[id] = not _on_screen[id]
			_tell(notifier, _on_screen[id])


func _is_on_screen(notifier: Node) -> bool:
	if not notifier.is_inside_tree() or not notifier.is_visible_in_tree():
		return false
	var view: Viewport = notifier.get_viewport()
	if notifier is VisibleOnScreenNotifier2D:
		return view.get_visible_rect().intersects(notifier.get_global_transform_with_canvas() * notifier.rect)
	var box: AABB = notifier.global_transform * notifier.aabb
	var camera: Camera3D = view.get_camera_3d()
	for plane: Plane in camera.get_frustum() if camera else []:
		if plane.is_point_over(box.get_support(-plane.normal)):
			return false
	return camera != null


func _tell(notifier: Node, is_on: bool) -> void:
	var enabled: Node = null
	if notifier is VisibleOnScreenEnabler2D or notifier is VisibleOnScreenEnabler3D:
		enabled = notifier.get_node_or_null(notifier.enable_node_path)
	if enabled:
		var mode: ProcessMode = [PROCESS_MODE_INHERIT, PROCESS_MODE_ALWAYS, PROCESS_MODE_WHEN_PAUSED][notifier.enable_mode]
		enabled.process_mode = mode if is_on else PROCESS_MODE_DISABLED
	notifier.emit_signal("screen_entered" if is_on else "screen_exited")
