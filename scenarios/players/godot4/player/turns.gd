# Hands the core to the other players, and counts the time for which other programs took it.
extends RefCounted

var waited_ns: int = 0
var allowed: int  # frames that may be done by the end of this turn
var _waited_before: int = 0


func _init(takes_turns: bool) -> void:
	allowed = -1 if takes_turns else 1 << 62


# Returns once this frame may be played. Frame 0 is the load.
func wait(frame: int) -> void:
	if frame <= allowed:
		return
	if frame > 1:
		waited_ns += _waited_so_far() - _waited_before
	printraw(char(6))
	allowed = int(OS.read_string_from_stdin())
	_waited_before = _waited_so_far()


func _waited_so_far() -> int:
	var file: FileAccess = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return int(file.get_line().get_slice(" ", 1)) if file else 0
