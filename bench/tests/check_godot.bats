#!/usr/bin/env bats
# `poolbench check` on pools in both Godots.
load common
load check_helpers

GODOT4=$ROOT/scenarios/players/godot4/godot
ROWS=("releasing an object twice" "releasing null" "releasing an object that it did not lend"
    "a spike, then trim()" "a spike past its idle limit" "a node freed while idle or lent"
    "a release in a physics signal" "an idle node with timers, sounds, bodies and groups"
    "onready members in reset()" "moving a node after acquire()" "a lent node with another parent"
    "freeing the pool")

needs_godot4() {
    "$GODOT4" version >/dev/null 2>&1 || [[ -n ${CI:-} ]] || skip "Godot 4 is not installed"
}

@test "our Godot 4 pools keep the contract, and survive every row" {
    needs_godot4
    for name in queue list dict hidden; do
        survives_all "$ROOT/pools/godot4/$name.gd" "in Godot 4" "${ROWS[@]}"
    done
}

@test "our Godot 3 pools keep the contract, and survive every row" {
    needs godot3-server
    for name in queue list dict hidden; do
        survives_all "$ROOT/pools/godot/$name.gd" "in Godot 3" "${ROWS[@]}"
    done
}

@test "our Godot 4 pools keep their other promises, under both 3D physics engines" {
    needs_godot4
    cp "$ROOT/pools/tests/godot4/edges.gd" .
    for engine in GodotPhysics3D "Jolt Physics"; do
        printf 'config_version=5\n[physics]\n3d/physics_engine="%s"\n' "$engine" >project.godot
        for name in queue list dict hidden; do
            run -0 "$GODOT4" editor . --headless --no-header --fixed-fps 60 --quit-after 500 \
                -s edges.gd -- "$ROOT/pools/godot4/$name.gd"
            [[ $output == "done" ]]
        done
    done
}
