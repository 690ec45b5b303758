# The calls that differ between Godot's versions, for Godot 4. It is copied as engine.gd.
extends RefCounted

const PARSE: String = "str_to_var"
const SUPER: String = "super."


static func now() -> int:
	return Time.get_ticks_usec()


# The same, less the time in which other programs had the processor. It takes longer to read.
static func own_time() -> int:
	var before: int = _waited()
	var time: int = Time.get_ticks_usec()
	return time - before if _waited() == before else own_time()


static func _waited() -> int:
	var file: FileAccess = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return file.get_line().get_slice(" ", 1).to_int() / 1000 if file else 0


# Headless, it would be tiny, and games place things by its size.
static func size_window(tree: SceneTree) -> void:
	tree.root.size = Vector2i(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)


static func instantiate(scene: PackedScene) -> Node:
	return scene.instantiate()


static func scene_of(node: Node) -> String:
	return node.scene_file_path


static func listen(source: Object, event: String, target: Object, method: String, more: Array) -> void:
	source.connect(event, Callable(target, method).bindv(more))


static func to_text(value: Variant) -> String:
	return var_to_str(value)


static func from_text(text: String) -> Variant:
	return str_to_var(text)


static func read(path: String) -> String:
	return FileAccess.get_file_as_string(path)


static func read_json(path: String) -> Dictionary:
	return JSON.parse_string(read(path))


static func write_json(path: String, value: Dictionary) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(value, "", false))


# Its source, signal, target and method.
static func ends_of(connection: Dictionary) -> Array:
	var from: Signal = connection["signal"]
	var to: Callable = connection.callable
	return [from.get_object(), str(from.get_name()), to.get_object(), str(to.get_method())]


static func tweens(tree: SceneTree) -> Array:
	return tree.get_processed_tweens()


static func is_3d(node: Node) -> bool:
	return node is Node3D


static func stop_listening(source: Object, event: String, target: Object, method: String) -> void:
	source.disconnect(event, Callable(target, method))


static func run_last_and_always(node: Node) -> void:
	node.process_priority = 1 << 30
	node.process_mode = Node.PROCESS_MODE_ALWAYS
