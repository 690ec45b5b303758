#!/usr/bin/env bats
# The runner's side of other runtimes: selecting them, and what a bad player costs.
load common

SMALL=(--quick --time-limit 0.01 --scenario blaster --set frames=60 --set level_objects=100)

all_tests_need luajit

# hide PROGRAM...: prints a PATH that has all but these.
hide() {
    mkdir bin
    ln -s /usr/bin/* bin/
    (cd bin && rm -f "$@")
    echo "$PWD/bin"
}

# A player with the Lua player's pools, and some strategies that go wrong.
write_player() {
    cat >player <<END
#!/bin/bash
pool=queue
[[ \$4 == none ]] && pool=none
luajit "$ROOT/scenarios/players/lua/player.lua" "$ROOT/pools/lua/\$pool.lua" "\$1" "\$2.whole" "\$3" \$pool
END
    cat >>player <<'END'
case $4 in
crashes | "$DOOMED") echo "last words" >&2 && kill -SEGV $$ ;;
hangs) sleep 60 ;;
halves) head -c 40 "$2.whole" >"$2" ;;
strays) sed 's/^digests [0-9]*/digests 7/' "$2.whole" >"$2" ;;
*) mv "$2.whole" "$2" ;;
esac
END
    chmod +x player
}

@test "a runtime is a group with its own baseline, pre-warmed, that plays the tape" {
    run -0 poolbench run "${SMALL[@]}" --runtime c,luajit --strategy queue --out run
    json_holds run/summary.json '[.cases[] | "\(.scenario)/\(.strategy)"] ==
        ["blaster/none", "blaster/queue", "blaster@luajit/none", "blaster@luajit/queue"] and
        ([.cases[].acquires] | unique | length == 1) and
        (.cases[2] | .runtime == "luajit" and .ratio.value == 1 and .play_allocations > 0) and
        (.cases[3] | .raw_max_ns > 0 and .play_allocations == 0 and
            .params.level_objects == 100 and .params["prewarm.shot"] == .peak_live)'
    run -0 poolbench tape --scenario blaster --set frames=60 --runtime player --out game.tape
    luajit "$ROOT/scenarios/players/lua/player.lua" "$ROOT/pools/lua/none.lua" game.tape seen time none
    output_has "60 frames" "digest is $(sed -n 's/^digest //p' seen)"
    grep -qx 'level_objects 300000' game.tape
    [[ $(grep -c '^frame\b' game.tape) -eq 60 ]]
}

@test "a pool starts empty if told to, and is then pre-warmed for the advice" {
    run -0 poolbench run "${SMALL[@]}" --runtime luajit --strategy queue --set prewarm=0 --out run
    json_holds run/summary.json '.cases[1].play_allocations > 0 and .advice[0].prewarmed'
}

@test "a game is said to be smaller than in C only where it is" {
    run -0 poolbench run --quick --time-limit 0.01 --scenario blaster,bullet-hell,crowd \
        --set level_objects=100 --set live=2000 --runtime luajit --strategy none --out run
    grep -qF "games are smaller than in C: bullet-hell (5,000 bullets)." run/summary.json
}

@test "a pool's language selects its runtime" {
    cp "$ROOT/pools/lua/queue.lua" mine.lua
    run -0 poolbench run "${SMALL[@]}" --pool mine.lua --strategy none --out run
    json_holds run/summary.json '[.cases[] | "\(.runtime)/\(.strategy)"] ==
        ["luajit/none", "luajit/mine"]'
}

@test "a missing runtime costs its rows under all, and exits 3 when named" {
    path=$(hide godot3-server godot mono-boehm dotnet node)
    export XDG_DATA_HOME=$PWD
    PATH=$path run -0 poolbench run "${SMALL[@]}" --runtime all --strategy none --out run
    json_holds run/summary.json '[.cases[].scenario] == ["blaster", "blaster@luajit"] and
        any(.notes[]; test("godot is absent.*godot3-server")) and
        any(.notes[]; test("godot4 is absent.*--godot PROGRAM"))'
    PATH=$path run -3 poolbench run --runtime c,mono
    output_has mono-runtime-boehm
    PATH=$path run -3 poolbench run --pool "$ROOT/pools/godot/queue.gd"
    output_has godot3-server
    run -2 poolbench run --runtime godot4 --godot /bin/true
    output_has "--godot /bin/true" "not a Godot 4"
}

@test "a player that goes wrong fails its own case, with its last lines" {
    write_player
    run -1 poolbench run "${SMALL[@]}" --player ./player --timeout 1 \
        --strategy queue,crashes,hangs,halves,strays --out run
    output_has "last words" hung "frame 0"
    json_holds run/summary.json '.complete == false and
        [.cases[] | select(.verdict == "failed") | .strategy] ==
        ["crashes", "hangs", "halves", "strays"] and .cases[1].ratio.value > 0'
}

@test "a player whose baseline fails loses its group, and no other" {
    write_player
    DOOMED=none run -1 poolbench run "${SMALL[@]}" --player ./player --runtime luajit \
        --strategy queue --out run
    json_holds run/summary.json '[.cases[] | .verdict == "failed"] == [false, false, true, true]'
    [[ -s run/report.html ]]
}

@test "shards deal out the groups of all runtimes" {
    for shard in 1 2; do
        run -0 poolbench run "${SMALL[@]}" --runtime c,luajit --strategy queue \
            --shard $shard/2 --out $shard
        json_holds $shard/summary.json '.cases | length == 2'
    done
    run -0 poolbench merge 1 2 --out whole
    json_holds whole/summary.json '[.advice[].scenario] == ["blaster", "blaster@luajit"]'
}

@test "a selection that a runtime can't play exits 2 and says what would do" {
    while IFS='|' read -r arguments expected; do
        # shellcheck disable=SC2086 # several words
        run -2 poolbench $arguments
        output_has "$expected"
    done <<'END'
run --runtime luajti|did you mean 'luajit'
run --scenario waves@luajit|--scenario waves --runtime luajit
run --runtime luajit --scenario micro|only in C
run --runtime luajit --scenario pathfinding --set threads=2|only in C
run --runtime luajit --strategy slab|unknown strategy 'slab'
run --set level_objects=5|only outside C
run --runtime luajit --scenario bullet-hell --set bullets=900000 --set frames=90|bullets=5000
run --player no-such-program|--player
tape --out game.tape|one game
END
    [[ ! -e results && ! -e game.tape ]]
}
