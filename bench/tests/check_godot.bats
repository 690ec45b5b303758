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

# finds_each_fault FOLDER
finds_each_fault() {
    has_fault "$1/hidden.gd" 's/_idle.pop_back() if/_idle[-1] if/; s/= _idle.pop_back()$/= _idle[-1] if _idle else null/' "lent twice"
    has_fault "$1/list.gd" 's/node.call(.*reset")/pass/' "not reset"
    has_fault "$1/list.gd" 's/_idle.size() >= max_idle/true/' "never reuses"
    has_fault "$1/list.gd" 's/_idle.size() >= max_idle/_idle.size() >= 1/; s/in count:/in count - 1:/' \
        "loses idle objects" "pre-warms too few"
    has_fault "$1/hidden.gd" '/^\t\t\(entry.turn_off\|node.set_process_mode\)(/d' "idle processing" "--waive idle-processing"
    has_fault "$1/list.gd" 's/\t\t\t_idle.append(id)/\t\t\tnode.call("typo")/' "typo" "mutant.gd:"
}

# fails_each_row METHOD: with a pool as tutorials write it, which makes nodes by that method.
fails_each_row() {
    cat >careless.gd <<EOF
extends Node
var scene
var parent
var idle = []
func _init(from, under):
	scene = from
	parent = under
func prewarm(count):
	for _i in range(count):
		idle.append(scene.$1())
func acquire():
	var node = idle.pop_back() if idle else scene.$1()
	node.reset()
	parent.add_child(node)
	return node
func release(node):
	parent.remove_child(node)
	idle.append(node)
EOF
    fails_rows careless.gd "${ROWS[@]:0:7}" "${ROWS[@]:8}"
}

@test "our Godot 4 pools keep the contract, and survive every row" {
    needs godot4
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
    needs godot4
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

@test "each fault of a Godot 4 pool is found" {
    needs godot4
    finds_each_fault godot4
}

@test "each fault of a Godot 3 pool is found" {
    needs godot3-server
    finds_each_fault godot
}

@test "each row can be failed in Godot 4, and fails nothing" {
    needs godot4
    fails_each_row instantiate
    output_has "in Godot 4"
    fails_rows "$ROOT/pools/tests/godot4/unguarded.gd" "${ROWS[7]}" "${ROWS[9]}"
    output_has "a child's processing, groups" "drawn on its way"
    mutate godot4/hidden.gd '/^\tbody.get(/d'
    fails_rows mutant.gd "${ROWS[9]}"
    output_has RigidBody2D
}

@test "each row can be failed in Godot 3, by a pool that Godot 4 parses too" {
    needs godot3-server
    fails_each_row instance
    output_has "in Godot 3"
    mutate godot/hidden.gd 's/in part.get_groups()/in []/; s/^\t\tif part is RigidBody2D.*/\t\tif false:/'
    fails_rows mutant.gd "${ROWS[7]}"
    output_has "input, timers, animation, falling, groups"
}

@test "a script that does not parse, or has other names, is bad input" {
    needs godot4
    printf 'extends RefCounted\nfunc acquire(:\n' >cut.gd
    run -2 poolbench check --pool cut.gd
    output_has "Parse Error" "cut.gd:2"
    mutate godot4/list.gd 's/func acquire/func spawn/'
    run -2 poolbench check --pool mutant.gd
    output_has "no func acquire" "release(node)"
}
