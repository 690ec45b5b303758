#!/usr/bin/env bats
# Programs recorded with heaptrack, through to the advice.
load common

BRIEFLY=(--quick --time-limit 0.05 --strategy queue)

setup_file() {
    command -v heaptrack >/dev/null || return 0
    cd "$BATS_FILE_TMPDIR" || return
    "${CC:-cc}" -g -O2 "$BATS_TEST_DIRNAME/fixtures/traces/shooter.c" -o shooter
    "${CC:-cc}" -s -O2 "$BATS_TEST_DIRNAME/fixtures/traces/shooter.c" -o stripped
    for program in shooter stripped; do
        heaptrack -o "$program-default" "./$program"
        heaptrack --raw -o "$program-raw" "./$program"
    done
}

# recorded NAME: links that recording here.
recorded() {
    needs heaptrack
    ln -s "$BATS_FILE_TMPDIR/$1".* "$1"
}

@test "both of heaptrack's formats give the functions and the true peaks" {
    for trace in shooter-default shooter-raw; do
        recorded "$trace"
        poolbench inspect "$trace" >inspected.json
        json_holds inspected.json '[.sites[] | [.function, .line, .sizes, .allocations, .peak_live]]
            == [["draw_label", 37, [48], 30000, 1], ["spawn_bullet", 22, [48], 6000, 1200],
                ["spawn_enemy", 31, [88, 200, 512], 100, 35]]
            and all(.sites[]; .stack[1] == "main" and (.file | endswith("/shooter.c")))'
        "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --trace "$trace" --out "$trace.out" >printed
        json_holds "$trace.out/summary.json" '[.advice[] | [.kind, .prewarm]]
            == [["draw_label", 1], ["spawn_bullet", 1200], ["spawn_enemy", 35]]'
        grep -F spawn_bullet printed
        grep -F 'spawn_bullet (shooter.c:22)' "$trace.out/report.html"
    done
}

@test "a stripped program gives the same offsets and peaks in both formats" {
    for trace in stripped-default stripped-raw; do
        recorded "$trace"
        poolbench inspect "$trace" >"$trace.json"
        json_holds "$trace.json" '[.sites[].peak_live] == [1, 1200, 35]
            and all(.sites[]; .function == "stripped+\(.offset)") and any(.notes[]; test("no symbols"))'
    done
    diff <(jq '[.sites[].offset]' stripped-default.json) <(jq '[.sites[].offset]' stripped-raw.json)
}

@test "a raw recording takes no names from a program that is newer" {
    recorded shooter-raw
    cp shooter-raw older
    touch --date='1 hour ago' older
    poolbench inspect older >inspected.json
    json_holds inspected.json 'all(.sites[]; .file == null) and any(.notes[]; test("built again"))'
}

@test "the size of any of its blocks pre-warms a kind" {
    recorded shooter-default
    "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --trace shooter-default --out out \
        --set prewarm.block_48=1200 --set prewarm.block_512=35
    json_holds out/summary.json '.cases[1].params
        | [."prewarm.block_48", ."prewarm.block_48_2", ."prewarm.block_88"] == [1200, 1200, 35]'
}

@test "a function's name takes a cost and a count, and the cost turns its maybe into a yes" {
    recorded shooter-default
    "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --trace shooter-default --out out \
        --cost spawn_bullet=2ms --set prewarm.spawn_enemy=35
    json_holds out/summary.json '.cases[1].params."prewarm.block_88" == 35 and
        [.advice[] | select(.pool) | [.kind, (.code | test("load_spawn_bullet_pool"))]] == [["spawn_bullet", true]]'
}

@test "the recorded rate cuts the frames, and leaves the budget alone" {
    local trace=$BATS_TEST_DIRNAME/fixtures/traces/noiz2sa.interpreted.zst
    poolbench inspect "$trace" --window 2..12 --recorded-fps 20 >inspected.json
    json_holds inspected.json '.replayed.frames == 200'
    "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --trace "$trace" --window 2..12 --recorded-fps 20 \
        --fps 90 --out out
    json_holds out/summary.json '.cases[0].params.frames == 200 and ([.. | .fps? | values] | unique) == [90]'
}
