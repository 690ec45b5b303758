#!/usr/bin/env bats
# A runtime of the user's own, and what becomes of a player that misbehaves.
load common

SMALL=(--quick --time-limit 0.01 --scenario blaster --set frames=60 --set level_objects=100)

all_tests_need luajit

# write_runtime FOLDER START
write_runtime() {
    mkdir -p "$1"
    cp "$ROOT"/pools/lua/{none,queue}.lua "$1"
    cat >"$1/runtime.ini" <<END
[runtime]
label = My Lua
[program]
version = luajit -v
start = $2
turns = yes
[pools]
folder = .
ending = .lua
END
}

# write_pool FILE LUA: a pool whose acquire starts with that.
write_pool() {
    sed "s|^function Pool:acquire()|& $2|" "$ROOT/pools/lua/queue.lua" >"$1"
}

@test "a folder with a runtime.ini is a runtime" {
    write_runtime "my games/mine" "luajit {home}/scenarios/players/lua/player.lua {pool}"
    run -0 poolbench run "${SMALL[@]}" --runtime "my games/mine/" --out run
    output_has "My Lua"
    json_holds run/summary.json '[.cases[] | select(.ratio.value > 0) | "\(.scenario)/\(.strategy)"] ==
        ["blaster@mine/none", "blaster@mine/queue"] and (.runtimes[0].title | test("^My Lua 2"))'
    echo "floor" >>"my games/mine/runtime.ini"
    run -2 poolbench run --runtime "my games/mine"
    output_has "runtime.ini:10:"
}

@test "a player that is said to take turns and does not fails its case" {
    write_runtime mine "sh -c 'luajit \"\$0\" \"\$1\" \"\$2\" \"\$3\" \"\$(echo \$4 | sed s/turns/time/)\" \"\$5\"' {home}/scenarios/players/lua/player.lua {pool}"
    run ! poolbench run "${SMALL[@]}" --runtime ./mine --out run
    output_has "did not take turns"
}

@test "pauses that no frame could hold fail their case" {
    cat >player <<END
#!/bin/bash
luajit "$ROOT/scenarios/players/lua/player.lua" "$ROOT/pools/lua/\$4.lua" "\$1" "\$2" "\$3" \$4
sed -i 's/^pause_ns .*/pause_ns 3900000000/; s/^collection_bytes .*/collection_bytes 1000/' "\$2"
END
    chmod +x player
    run -1 poolbench run "${SMALL[@]}" --player ./player --out run
    output_has "can't be true" "3.90 s"
    json_holds run/summary.json 'all(.advice[]; .pool != true)'
}

@test "only the end of a player's output is kept" {
    write_runtime mine "luajit {home}/scenarios/players/lua/player.lua {pool}"
    write_pool mine/queue.lua 'while true do print("still waiting") end'
    ulimit -f 300000
    run ! poolbench run "${SMALL[@]}" --runtime ./mine --timeout 1 --out run
    output_has hung "still waiting"
}

@test "a player and its children die with poolbench, and a later run removes what it left" {
    printf '#!/bin/bash\nsleep 60 &\necho $! >started\nwait\n' >player
    chmod +x player
    mkdir tmp
    TMPDIR=$PWD/tmp "$BUILD_DIR/poolbench-sanitized" run "${SMALL[@]}" --player ./player --out run &
    local runner=$!
    for _ in {1..600}; do [[ -s started ]] || sleep 0.1; done
    TMPDIR=$PWD/tmp poolbench tape --scenario blaster --out game.tape
    [[ $(find tmp -mindepth 1 -maxdepth 1 | wc -l) -eq 1 ]] # that of a living run stays
    kill -KILL $runner
    wait $runner || true
    is_running() { [[ $(ps -o stat= -p "$(cat started)") == [RS]* ]]; }
    for _ in {1..50}; do ! is_running || sleep 0.1; done
    run ! is_running
    TMPDIR=$PWD/tmp poolbench tape --scenario blaster --out game.tape
    [[ -z $(ls -A tmp) ]]
}
