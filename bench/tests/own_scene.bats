#!/usr/bin/env bats
# One scene of a Godot project, alone or in one of our games; and a recording as a game.
load common

GAMES=$ROOT/scenarios/godot/tests
RECORDING=$ROOT/bench/fuzz/seeds/recording/game.recording

@test "a scene alone borrows no counts, and its own reset() is judged" {
    needs godot4
    cp -R "$GAMES/swarm" game
    printf 'func reset() -> void:\n\tage = 0\n\tposition = Vector2.ZERO\n' >>game/enemy.gd
    sed -i 's|get_node("../../Player")|get_node("/root/Main/Player")|' game/enemy.gd
    sed -i '/^\t\t_spawn()/s/_spawn()/pass/' game/main.gd
    run -0 poolbench run --scene game/enemy.tscn --start main.tscn --quick --out run
    output_has "even after its reset()" "release build"
    json_holds run/summary.json '.cases[0].create_cost_ns > 0 and .cases[1].reuse_cost_ns > 0 and
        (.advice[0] | .prewarm == null and .spawns == null and (.pool | not) and
            .stale == ["shots", "Gun:playing"] and .unrestored == [])'
}

@test "a Godot 4 scene that frees itself plays in a game, with its reset()" {
    needs godot4
    run -0 poolbench run --scene "$GAMES/overhead/shot.tscn" --scenario blaster --set frames=60 \
        --quick --time-limit 0.01 --strategy hidden --cost shot=5ms --out run
    json_holds run/summary.json '[.cases[] | [.scenario, .failure]] ==
        [["blaster@godot4", null], ["blaster@godot4", null]] and
        (.advice[0] | (.stale | index("age")) and (.code | contains("res://shot.tscn")))'
}

@test "no setting of a Godot 3 project hides a script error" {
    needs godot3-server
    cp -R "$ROOT/scenarios/players/tests/project" game
    sed -i 's|Score.shots|get_node("/root/Main").shots|' game/shot.gd
    printf '[application]\nrun/disable_stderr=true\n' | tee game/override.cfg >>game/project.godot
    run -2 poolbench run --scene game/shot.tscn --out run
    output_has "script error" shot.gd:
}

@test "a recording is inspected, taped and played with no project" {
    poolbench inspect "$RECORDING" >read.json
    json_holds read.json '.type == "recording" and .frames == 3 and
        [.kinds[] | [.spawns, .peak_live]] == [[1, 1], [4, 2]]'
    poolbench tape --recording "$RECORDING" --out game.tape
    grep -qx 'kind .* res://enemies/big slime.tscn' game.tape
    [[ $(grep -E '^(load|frame)\b' game.tape | tr '\n' ,) == 'load 2,frame 1 1,frame -3 1,frame -3 1,' ]]
    needs luajit
    run -0 poolbench run --recording "$RECORDING" --runtime c,luajit --strategy queue --quick \
        --time-limit 0.01 --set level_objects=100 --out run
    json_holds run/summary.json '[.cases[].scenario] | unique == ["recording", "recording@luajit"]'
}
