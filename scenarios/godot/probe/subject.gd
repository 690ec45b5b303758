# Loads a scene with code added to its root's script, as its author would add it. Godot 3 and 4.
extends Object

const Api: GDScript = preload("engine.gd")
const RESET_FILE: String = "res://addons/poolbench/reset.txt"


# With the reset() that poolbench wrote, which comes after the scene's own. Null if it won't load.
static func load_scene(path: String, needs_script: bool) -> PackedScene:
	var scene: PackedScene = load(path) as PackedScene
	var sample: Node = Api.instantiate(scene) if scene else null
	if not sample:
		return null
	var reset: String = Api.read(RESET_FILE)
	var script: GDScript = sample.get_script() as GDScript
	if not script and (reset or needs_script):
		script = GDScript.new()
		script.source_code = "extends %s\n" % sample.get_class()
		script.reload()
		sample.set_script(script)
		scene = PackedScene.new()
		scene.pack(sample)
	var own_reset: bool = sample.has_method("reset")
	sample.free()
	if reset:
		var source: String = script.source_code
		var renamed: String = source.replace("\nfunc reset(", "\nfunc poolbench_own_reset(")
		var first: String = "poolbench_own_reset()" if renamed != source else Api.SUPER + "reset()"
		if own_reset:
			reset = reset.insert(reset.find("\n") + 1, indent_of(source) + first + "\n")
		script.source_code = renamed + "\n" + reset
		script.reload(true)
	return scene


# Godot 4 refuses a script that is indented in two ways.
static func indent_of(source: String) -> String:
	var pattern: RegEx = RegEx.new()
	pattern.compile("(?m)^(?:static )?func .*:\\s*\\n([ \\t]+)[^\\s#]")
	var found: RegExMatch = pattern.search(source)
	return found.get_string(1) if found else "\t"
