# The calls that differ between Godot's versions, for Godot 4. It is copied as engine.gd.
extends RefCounted

const PARSE: String = "str_to_var"
const SUPER: String = "super."


static func now() -> int:
	return Time.get_ticks_usec()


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
