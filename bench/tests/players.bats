#!/usr/bin/env bats
# Users' pools and scenes, in every runtime that is installed. In CI all must be.
load common

PROJECT=$ROOT/scenarios/players/tests/project
SMALL=(--quick --time-limit 0.01 --set level_objects=1000)
BLASTER=("${SMALL[@]}" --scenario blaster --set frames=40 --set lifetime=0.3)

# fails_without_reset RUNTIME POOL WORDS. Where it can, the pool still resets the checker's objects,
# so that only the digest can tell.
fails_without_reset() {
    local ending=${2##*.}
    cp "$ROOT/pools/$2" "mine.$ending"
    sed -E 's/node.has_method\("reset"\)/"dirty" in node/; /^ +item.Reset\(\);/d
        s/^ +object:reset\(\)/object.dirty = false/' \
        "mine.$ending" >"forgetful.$ending"
    run -1 poolbench run --runtime "$1" "${BLASTER[@]}" --strategy none --pool "mine.$ending" \
        --pool "forgetful.$ending" --out run
    output_has "$3"
    json_holds run/summary.json '[.cases[] | select(.verdict == "failed") | .strategy] == ["forgetful"]'
    json_holds run/summary.json 'any(.cases[]; .strategy == "mine" and .frame_ns.mean > 0)'
}

@test "a GDScript pool that forgets to reset fails" {
    needs godot3-server
    fails_without_reset godot godot/hidden.gd "digest differs from the C player's at frame"
}

@test "a C# pool that forgets to reset fails" {
    needs mono-boehm
    fails_without_reset mono csharp/queue.cs "not reset"
}

@test "a Lua pool that forgets to reset fails" {
    needs luajit
    fails_without_reset luajit lua/list.lua "digest differs from the C player's at frame"
}

@test "a pause is measured in a game that sees no collection, and a pool makes no garbage" {
    needs mono-boehm dotnet luajit
    run -0 poolbench run --runtime mono,dotnet,luajit "${BLASTER[@]}" --strategy queue \
        --set prewarm=100 --set level_objects=50000 --out run
    json_holds run/summary.json '[.cases[] | select(.strategy == "none" and .collections == 0 and
        .pause_ns > 0 and .collection_bytes > .play_bytes and .play_bytes > 0)] | length == 3'
    json_holds run/summary.json '[.cases[] | select(.strategy == "queue") | .play_bytes] == [0, 0, 0]'
}

@test "a pause is measured with as many of each kind alive as the game had" {
    needs luajit
    printf '%s\n' '[workload]' 'seconds = 2' '[small]' 'size = 64' 'rate = 300' 'lifetime = 2' \
        '[large]' 'size = 65536' 'rate = 300' 'lifetime = 0.02' >mixed.ini
    run -0 poolbench run --runtime luajit "${SMALL[@]}" --workload mixed.ini --strategy queue --out run
    # LuaJIT waits for garbage in proportion to what is alive, which is about 1 MB.
    json_holds run/summary.json '[.cases[] | select(.strategy == "none") | .collection_bytes < 1e7] == [true]'
}

@test "a pool with a script error fails its own case, and the error is shown" {
    needs godot3-server luajit mono-boehm
    sed 's/node.call("reset")/node.apend()/' "$ROOT/pools/godot/list.gd" >typo.gd
    sed 's/table.remove(/table.remov(/' "$ROOT/pools/lua/list.lua" >slip.lua
    sed 's/idle.RemoveAt(0)/idle.RemoveAt(-1)/' "$ROOT/pools/csharp/list.cs" >other.cs
    run ! poolbench run --runtime godot,luajit,mono "${BLASTER[@]}" --strategy queue \
        --pool typo.gd --pool slip.lua --pool other.cs --out run
    output_has apend typo.gd: remov slip.lua: ArgumentOutOfRangeException
    json_holds run/summary.json '[.cases[] | select(.verdict == "failed") | .strategy] | sort ==
        ["other", "slip", "typo"]'
}

@test "a C# pool that does not compile is bad input" {
    needs mono-boehm
    printf 'class Pool {\n    UnityEngine.GameObject prefab;\n}\n' >unity.cs
    run -2 poolbench run --runtime mono "${BLASTER[@]}" --pool unity.cs --out run
    output_has "unity.cs(2,5)" UnityEngine
}

@test "a tape has what a kind owns" {
    poolbench tape --scenario crowd --set live=2 --set turnover=1 --set frames=2 --set buffers=3 \
        --set components=1 --set prewarm=5 --set object_size=80 --out crowd.tape
    grep -q '^kind 80 5 3 256 1 32 ' crowd.tape
    grep -qx 'load 1 1' crowd.tape
    [[ $(grep -cxE 'frame -[12] 1' crowd.tape) -eq 2 ]]
}

@test "a scene that frees itself, uses an autoload and has a texture is played in a copy" {
    needs godot3-server
    cp -R "$PROJECT" "my gäme"
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>' | rsvg-convert >"my gäme/dot.png"
    sed -e 's|^\[sub_resource|[ext_resource path="res://dot.png" type="Texture" id=2]\n&|' \
        -e 's|^\[node name="Sprite".*|&\ntexture = ExtResource( 2 )|' "$PROJECT/shot.tscn" \
        >"my gäme/a shöt.tscn"
    cp -R "my gäme" before
    run -0 poolbench run --scene "my gäme/a shöt.tscn" "${BLASTER[@]}" --out run
    diff -r before "my gäme"
    json_holds run/summary.json '[.cases[].strategy] == ["none", "queue", "list", "dict", "hidden"]'
    json_holds run/summary.json '.cases[0].create_cost_ns > 0 and all(.cases[1:][]; .reuse_cost_ns >= 0)'
    # Four nodes for each spawn: none of them was kept from being freed and used again.
    json_holds run/summary.json '.cases[0] | .play_allocations == 4 * .acquires'
}

@test "a scene with no script may free itself by a signal" {
    needs godot3-server
    run -0 poolbench run --scene "$PROJECT/spark.tscn" "${BLASTER[@]}" --strategy hidden --out run
}

@test "a scene that can't be played is refused by name" {
    needs godot3-server
    cp -R "$PROJECT" game
    refused() {
        run -2 poolbench run --scene "$1" "${BLASTER[@]}" --out run
        output_has "$@"
    }
    refused game/absent.tscn "No such file"
    sed 's|shot.gd|gone.gd|' game/shot.tscn >game/broken.tscn
    refused game/broken.tscn "does not load" gone.gd
    sed 's/format=2/format=3/' game/spark.tscn >game/new.tscn
    refused game/new.tscn "Godot 4 scene"
    sed -i 's/queue_free()/call_deferred("free")/' game/shot.gd
    refused game/shot.tscn "frees itself"
    sed -i 's|Score.shots|get_node("/root/Main").shots|' game/shot.gd
    refused game/shot.tscn "script error" shot.gd:
    rm game/project.godot
    refused game/spark.tscn "no project.godot"
}
