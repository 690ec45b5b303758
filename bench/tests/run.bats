#!/usr/bin/env bats
# poolbench run, end to end: what it measures, and what is left when it goes wrong.
load common

POOLS=$BATS_TEST_DIRNAME/pools
BRIEFLY=(--quick --time-limit 0.05)
ONE_BLASTER=(--scenario blaster --set blasters=1 --set refire=0.02 --set hit_chance=0
    --set frames=1200)

# case_field RUN STRATEGY FILTER
case_field() {
    jq -r --arg name "$2" ".cases[] | select(.strategy == \$name) | $3" "$1/summary.json"
}

no_program_is_left() {
    run ! pgrep -f "blaster/.* seed=$1 "
}

@test "a run has every file and field of the interface, and earlier runs are kept" {
    draw_charts
    run -0 poolbench run "${ONE_BLASTER[@]}" --scenario micro --set live=250 --set pattern=random \
        --strategy queue --set prewarm=300 "${BRIEFLY[@]}"
    output_has queue "Report: results/"
    first=$(readlink results/latest)
    [[ -s results/latest/report.html && -s results/latest/report.md ]]
    json_holds results/latest/summary.json '.format == 1 and .complete and .machine.cpu != null and
        .build.compiler != null and (.cases | length == 2 and all(
            .scenario == "blaster" and .params.prewarm == 300 and .acquires > .releases and
            .peak_live >= 249 and .peak_live <= 251 and .peak_bytes > 0 and
            .frame_ns.p50 <= .frame_ns.p99 and .frame_ns.p99 <= .frame_ns.max and
            .frames_over_budget >= 0 and .ratio.low <= .ratio.value and
            .ratio.value <= .ratio.high and .verdict != "failed" and .facts != null)) and
        ([.cases[].digest] | unique | length == 1) and
        (.micro | length == 2 and all(.pattern == "random" and .live == 250 and .ns_per_pair > 0))
        and (.advice[0] | .kind == "shot" and .prewarm >= 249 and .prewarmed)'
    [[ $(case_field results/latest queue .play_allocations) -eq 0 ]]
    [[ $(case_field results/latest none '.play_allocations >= .acquires') == true ]]

    run -0 poolbench run --scenario blaster --strategy none "${BRIEFLY[@]}"
    [[ $(readlink results/latest) != "$first" ]]
    json_holds "results/$first/summary.json" .complete
}

@test "allocation counts agree with valgrind's" {
    needs valgrind
    run -0 poolbench run --scenario waves --set frames=600 --strategy dict "${BRIEFLY[@]}" --out run
    for strategy in none dict; do
        run -0 valgrind "$BUILD_DIR/programs/waves/$strategy" frames=600
        theirs=$(sed -n 's/.*total heap usage: \([0-9,]*\) allocs.*/\1/p' <<<"$output")
        ours=$(case_field run "$strategy" \
            '.setup_allocations + .play_allocations + .teardown_allocations')
        [[ ${theirs//,/} -eq $ours && $ours -gt 100 ]]
    done
}

@test "under clang -O3, none still calls malloc for each spawn" {
    needs valgrind
    run -0 poolbench run "${ONE_BLASTER[@]}" --strategy none "${BRIEFLY[@]}" --out run
    run -0 valgrind "$BUILD_DIR/tests/games/clang/blaster" blasters=1 hit_chance=0 frames=1200
    theirs=$(sed -n 's/.*total heap usage: \([0-9,]*\) allocs.*/\1/p' <<<"$output")
    [[ ${theirs//,/} -eq $(case_field run none '.setup_allocations + .acquires') ]]
}

@test "memory that is held counts malloc's overhead, and a trim gives back what a bomb freed" {
    run -0 poolbench run --scenario bullet-hell --strategy slab --sweep frames=121 \
        "${BRIEFLY[@]}" --out run
    # glibc keeps a block of 64 bytes in 80.
    [[ $(case_field run none '.held_bytes / .peak_bytes | . > 1.2 and . < 1.3') == true ]]
    [[ $(case_field run slab '.trimmed_bytes < .held_bytes / 2') == true ]]
}

@test "where threads share a pool, only thread-safe strategies play" {
    run -0 poolbench run --scenario micro --set pattern=handoff --set live=250 \
        --strategy slab,shared "${BRIEFLY[@]}" --out run
    json_holds run/summary.json '[.micro[].strategy] == ["none", "shared"] and
        any(.notes[]; test("slab. is not thread-safe"))'
}

@test "the largest map is refused only for its time, by name" {
    printf 'type octile\nheight 4096\nwidth 4096\nmap\n' >large.map
    yes "$(printf '.%.0s' {1..4096})" | head -4096 >>large.map
    run -2 poolbench run --map large.map --strategy none --set frames=3600
    [[ $output == *"large.map takes about"*--time-limit* || $output == *"of memory here"* ]]
    run -2 poolbench run --map large.map --set threads=2
    output_has "every cell of the map"
}

@test "an old hyperfine costs the whole-process times, and an old gnuplot is refused at once" {
    mkdir bin
    printf '#!/bin/sh\necho hyperfine 1.9.0\n' >bin/hyperfine
    chmod +x bin/hyperfine
    PATH=$PWD/bin:$PATH run -0 taskset -c "$(awk '{print $39}' /proc/self/stat)" \
        "$BUILD_DIR/poolbench-sanitized" run --scenario blaster --strategy none "${BRIEFLY[@]}" --out run
    json_holds run/summary.json '.machine.cores == 1 and .cases[0].cold_ns.value == null and
        any(.notes[]; test("hyperfine 1.13"))'
    sed 's/hyperfine 1.9.0/gnuplot 5.2 patchlevel 8/' bin/hyperfine >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH run -3 poolbench run --scenario blaster
    output_has "gnuplot 5.2" 5.4
}

@test "a pool slower than malloc loses, and the advice says not to use it" {
    COSTLY=crawls run -0 poolbench run --scenario blaster --strategy none \
        --pool "$POOLS/costly.h" --quick --out run
    [[ $(case_field run costly .verdict) == slower ]]
    json_holds run/summary.json '.advice[0] | .pool == false and .strategy == "none"'
}

@test "a crash or a hang fails its case, keeps the others, and marks no run complete" {
    for habit in crashes hangs; do
        COSTLY=$habit run -1 poolbench run --scenario blaster --set seed=4242 --strategy queue \
            --pool "$POOLS/costly.h" --timeout 2 "${BRIEFLY[@]}" --out "$habit"
        [[ $(case_field "$habit" costly .verdict) == failed ]]
        [[ $(case_field "$habit" queue '.ratio.value > 0') == true ]]
        json_holds "$habit/summary.json" '.complete == false'
        no_program_is_left 4242
    done
}

@test "a crash in micro marks no run complete, though another cell refused the same pool" {
    sed -e 's,/blaster/,/kernels/,' -e 's/^    return true;/    return size != 200;/' \
        "$POOLS/costly.h" >picky.h
    COSTLY=crashes run -1 poolbench run --scenario micro --set pattern=lifo --set live=250 \
        --sweep size=64,200 --strategy none --pool picky.h "${BRIEFLY[@]}" --out run
    grep -q "refuses blocks of 200" run/summary.json
    grep -q "crashed" run/summary.json
    json_holds run/summary.json '.complete == false'
}

@test "an interrupted or killed run leaves no process and no finished run" {
    run -0 poolbench run --scenario blaster --strategy none "${BRIEFLY[@]}"
    first=$(readlink results/latest)
    for signal in INT KILL; do
        # A shell starts its background jobs deaf to Ctrl-C.
        TMPDIR=$PWD env --default-signal=INT "$BUILD_DIR/poolbench-sanitized" run \
            --scenario blaster --strategy queue --sweep seed=4343 --set frames=200000 2>log 3>&- &
        runner=$!
        until pgrep -f "blaster/.* seed=4343 " >/dev/null; do
            kill -0 "$runner"
            sleep 0.05
        done
        kill "-$signal" "$runner"
        wait "$runner" && false
        timeout 10 bash -c 'while pgrep -f "blaster/.* seed=434[3] " >/dev/null; do sleep 0.05; done'
        [[ $(readlink results/latest) == "$first" ]]
        [[ $(find results -name summary.json) == "results/$first/summary.json" ]]
    done
}

@test "a full disk or a missing tool exits 3 and says what to do" {
    run -0 poolbench build
    run -3 bash -c 'ulimit -f 8 && exec "$@"' - "$BUILD_DIR/poolbench-sanitized" run \
        --scenario blaster --strategy none "${BRIEFLY[@]}" --out run
    output_has "cannot write"
    [[ ! -e run/summary.json ]]
    mkdir bin
    ln -s "$(type -P true)" bin/
    run -3 env PATH="$PWD/bin" "$BUILD_DIR/poolbench-sanitized" run --scenario blaster --strategy none
    output_has "gnuplot" "make setup"
}

@test "--out never touches a folder that holds files" {
    mkdir mine
    echo precious >mine/notes.txt
    run -2 poolbench run --quick --out mine
    output_has "--out mine" "not empty"
    [[ $(ls mine) == notes.txt ]]
}

@test "bad usage exits 2, names the cause and suggests the nearest name" {
    while IFS='|' read -r arguments expected; do
        # shellcheck disable=SC2086 # several words
        run -2 poolbench $arguments
        output_has "$expected"
    done <<'END'
rnu|did you mean 'run'
run --scenaro waves|did you mean '--scenario'
run --scenario wave|did you mean 'waves'
run --strategy qeue|did you mean 'queue'
run --study prewarn|did you mean 'prewarm'
run --set refier=1|did you mean 'refire'
run --scenario waves --set blasters=2|not a parameter of anything selected
run --set hit_chance=2|from 0 to 1
run --set refire=0,5|decimals take a point
run --fps 0|--fps
run --shard 4/3|expected I/N
run --scenario blaster --set shared=0 --set blasters=300|at most 256 blasters
run --scenario bullet-hell --sweep bullets=1000000,2000000 --set frames=100000|--time-limit
END
    [[ ! -e results ]]
}
