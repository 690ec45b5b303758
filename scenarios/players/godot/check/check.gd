# Tries a pool for `poolbench check`. "Writing a checker" in pools/checking.md has the protocol.
#
#     godot3-server --fixed-fps 60 -s check.gd --pool=POOL.gd TRIAL...
extends SceneTree

const Rows: GDScript = preload("rows.gd")
const NEEDED: Array = ["_init", "prewarm", "acquire", "release"]
const MAX_TRIAL_FRAMES: int = 2000

var _frames: int = 0


func _initialize() -> void:
	_check()


# A script error can end a coroutine without a word.
func _idle(_delta: float) -> bool:
	_frames += 1
	if _frames > MAX_TRIAL_FRAMES:
		quit(1)
	return false


func _check() -> void:
	var trials: Array = OS.get_cmdline_args()
	while not trials[0].begins_with("--pool="):
		trials.pop_front()
	var pool_script: GDScript = load(trials.pop_front().trim_prefix("--pool="))
	if not pool_script or not pool_script.can_instance():
		quit(2)
		return
	var methods: Dictionary = {}
	var script: Script = pool_script
	while script:
		for method in script.get_script_method_list():
			methods[method.name] = methods.get(method.name, method)
		script = script.get_base_script()
	for method in NEEDED:
		if not methods.has(method):
			printerr("it has no func %s. A pool needs _init(scene, parent)," % method)
			printerr("prewarm(count), acquire() and release(node).")
			quit(2)
			return
	yield(self, "idle_frame")
	for trial in trials:
		_frames = 0
		var rows: Rows = Rows.new()
		rows.pool_script = pool_script
		rows.methods = methods
		root.add_child(rows)
		var answer: String = "skip"
		if "," in trial:
			answer = yield(rows.play(trial.split(",", false)), "completed")
		elif rows.has_method("try_" + trial.replace("-", "_")):
			var failure: String = yield(rows.call("try_" + trial.replace("-", "_")), "completed")
			answer = "fail " + failure if failure else "pass"
		yield(rows.clean_up(), "completed")
		rows.free()
		printerr("poolbench-check ", answer)
	quit(0)
