# The calls that differ between Godot's versions, for Godot 3. It is copied as engine.gd.
extends Reference

const PARSE: String = "str2var"
const SUPER: String = "."


static func now() -> int:
	return OS.get_ticks_usec()


static func own_time() -> int:
	return now()


static func size_window(_tree: SceneTree) -> void:
	pass


static func instantiate(scene: PackedScene) -> Node:
	return scene.instance()


static func scene_of(node: Node) -> String:
	return node.filename


static func listen(source: Object, event: String, target: Object, method: String, more: Array) -> void:
	source.connect(event, target, method, more)


static func to_text(value) -> String:
	return var2str(value)


static func from_text(text: String):
	return str2var(text)


static func read(path: String) -> String:
	var file: File = File.new()
	return file.get_as_text() if file.open(path, File.READ) == OK else ""


static func read_json(path: String) -> Dictionary:
	return parse_json(read(path))


static func write_json(path: String, value: Dictionary) -> void:
	var file: File = File.new()
	file.open(path, File.WRITE)
	file.store_string(to_json(value))
	file.close()


# Its source, signal, target and method. Those that come in have no target and no flags.
static func ends_of(connection: Dictionary) -> Array:
	if connection.has("signal_name"):
		return [connection.source, connection.signal_name, null, connection.method_name]
	return [connection.source, connection["signal"], connection.target, connection.method]


# Here a tween is a node, and is seen like any other.
static func tweens(_tree: SceneTree) -> Array:
	return []


static func is_3d(node: Node) -> bool:
	return node is Spatial


static func stop_listening(source: Object, event: String, target: Object, method: String) -> void:
	source.disconnect(event, target, method)


static func run_last_and_always(node: Node) -> void:
	node.set_process_priority(1 << 30)
	node.pause_mode = Node.PAUSE_MODE_PROCESS
