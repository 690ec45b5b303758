# Tries a pool for `poolbench check`. "Writing a checker" in pools/checking.md has the protocol.
#
#     godot --headless --fixed-fps 60 -s check.gd -- --pool=POOL.gd TRIAL...
extends SceneTree

const Rows: GDScript = preload("rows.gd")
const NEEDED: Array[String] = ["_init", "prewarm", "acquire", "release"]
const MAX_TRIAL_FRAMES: int = 2000

var _frames: int = 0


func _initialize() -> void:
	_check()


# A script error can end a coroutine without a word.
func _process(_delta: float) -> bool:
	_frames += 1
	if _frames > MAX_TRIAL_FRAMES:
		quit(1)
	return false


func _check() -> void:
	var trials: Array = OS.get_cmdline_user_args()
	var pool_script: GDScript = load(trials.pop_front().trim_prefix("--pool="))
	if not pool_script or not pool_script.can_instantiate():
		quit(2)
		return
	var methods: Dictionary = {}
	var script: Script = pool_script
	while script:
		for method: Dictionary in script.get_script_method_list():
			methods[method.name] = methods.get(method.name, method)
		script = script.get_base_script()
	for method: String in NEEDED:
		if not methods.has(method):
			printerr("it has no func %s. A pool needs _init(scene, parent)," % method)
			printerr("prewarm(count), acquire() and release(node).")
			quit(2)
			return
	await process_frame
	for trial: String in trials:
		_frames = 0
		var rows: Rows = Rows.new()
		rows.pool_script = pool_script
		rows.methods = methods
		root.add_child(rows)
		var answer: String = "skip"
		if "," in trial:
			answer = await rows.play(trial.split(",", false))
		elif rows.has_method("try_" + trial.replace("-", "_")):
			var failure: String = await rows.call("try_" + trial.replace("-", "_"))
			answer = "fail " + failure if failure else "pass"
		await rows.clean_up()
		rows.free()
		printerr("poolbench-check ", answer)
	quit(0)
