#!/usr/bin/env bats
# Projects that can't be played, and games that go wrong.
load common

all_tests_need godot4

# game LINE...: a project whose main scene runs these lines in each frame.
game() {
    mkdir -p game
    printf 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n' >game/project.godot
    scene main 'var frame: int = 0' 'func _process(_delta: float) -> void:' $'\tframe += 1' "${@/#/$'\t'}"
    scene shot
}

# scene NAME LINE...
scene() {
    printf '[gd_scene format=3]\n[ext_resource type="Script" path="res://%s.gd" id="1"]\n' "$1" >"game/$1.tscn"
    printf '[node name="%s" type="Node2D"]\nscript = ExtResource("1")\n' "$1" >>"game/$1.tscn"
    printf '%s\n' 'extends Node2D' "${@:2}" >"game/$1.gd"
}

refused() {
    run -2 poolbench run --game game --out run "${@:2}"
    output_has "$1"
    [[ ! -e run ]]
}

@test "a project that can't be played is refused, with the cause" {
    refused "No such file"
    game pass
    refused "no such scene" --start res://absent.tscn
    refused "--scenario does not go with --game" --scenario waves
    echo 'config/features=PackedStringArray("4.99")' >>game/project.godot
    refused "Godot 4.99, which is newer"
    sed -i 's/"4.99"/"4.4", "C#"/' game/project.godot
    refused "C# project"
    echo 'config_version=4' >game/project.godot
    refused "Godot 3 project"
    echo 'config_version=5' >game/project.godot
    refused "no main scene"
    game pass
    printf '[configuration]\nentry_symbol="go"\ncompatibility_minimum="4.1"\n[libraries]\nlinux="res://gone.so"\n' >game/fast.gdextension
    refused "res://fast.gdextension is missing"
}

@test "a game that spawns nothing says so, and its saved games are left alone" {
    game 'FileAccess.open("user://save", FileAccess.WRITE).store_line("x")' \
        'FileAccess.open("res://note", FileAccess.WRITE).store_line("x")'
    run -0 poolbench run --game game --seconds 1 --out run
    output_has "spawned no scene in 60 frames" --start "poolbench record"
    [[ ! -e game/note && ! -e "${XDG_DATA_HOME:-$HOME/.local/share}/godot/app_userdata/[unnamed project]/save" ]]
    json_holds run/summary.json '.advice == []'
}

@test "a game that hangs keeps its counts and errors, and a scene that fails costs only its own row" {
    game 'add_child(preload("res://shot.tscn").instantiate())' \
        'if frame == 2: add_child(preload("res://bad.tscn").instantiate())' 'while frame == 6: OS.delay_msec(50)'
    scene bad 'func _ready() -> void: get_parent().absent()'
    echo 'run/disable_stderr.editor=true' >>game/project.godot
    run -0 poolbench run --game game --quick --timeout 4 --out run
    output_has "hung after 5 of 600 frames" "1 script error" "bad.tscn could not be measured" bad.gd:2
    json_holds run/summary.json '[.advice[] | [.spawns, .failure != null, .saves_ns == null]] ==
        [[5, false, false], [1, true, true]]'
}

@test "a shot is freed as it leaves the screen, and a scene that it makes is not priced twice" {
    game 'add_child(preload("res://shot.tscn").instantiate())'
    scene trail
    scene shot 'func _ready() -> void:' $'\tadd_child(preload("res://trail.tscn").instantiate())' \
        'func _process(_delta: float) -> void:' $'\tposition.x += 100'
    printf '%s\n' '[node name="Eye" type="VisibleOnScreenNotifier2D" parent="."]' \
        '[connection signal="screen_exited" from="Eye" to="." method="queue_free"]' >>game/shot.tscn
    # As after recording on a phone.
    cp "$ROOT/scenarios/godot/recorder.gd" game
    printf '[autoload]\nRecorder="*res://recorder.gd"\n' >>game/project.godot
    run -0 poolbench run --game game --seconds 1 --quick --out run
    output_has "the _ready() of res://shot.tscn makes it"
    json_holds run/summary.json '[.advice[] | [.spawns, .peak_live]] == [[60, 13], [60, 13]]'
}
