#!/usr/bin/env bats
# The gate of a Google Benchmark program. Its processor clock is made up, and has no noise.
load common

setup_file() {
    "${CXX:-g++}" -O1 "$BATS_TEST_DIRNAME/fixtures/team_benchmarks.cpp" -lbenchmark -pthread -ldl \
        -o "$BATS_FILE_TMPDIR/bench-old"
    for version in same slow layout naps loads errors crashes hangs; do
        ln "$BATS_FILE_TMPDIR/bench-old" "$BATS_FILE_TMPDIR/bench-$version"
    done
}

# gate STATUS NEW OLD [OPTION...]
gate() {
    run "-$1" poolbench gate --benchmark "$BATS_FILE_TMPDIR/bench-$2" \
        --base-benchmark "$BATS_FILE_TMPDIR/bench-$3" "${@:4}"
}

regressed_are() {
    json_holds out/comparison.json \
        "[.changes[] | select(.outcome == \"regressed\") | .case + \": \" + .measure] | sort == $1"
}

@test "equal benchmarks pass, the page lists each, and those that came or went are named" {
    BENCHMARK_LEVEL=1 gate 0 same old --out out
    output_has "compare with: after." "old side: before." "Both sides are the same program"
    [[ $output != *banner* && $output != *Counters* ]]
    json_holds out/comparison.json '[.changes[] | select(.measure == "time")] | length == 14'
    grep -q 'now and then | time' out/report.md
    grep -q 'pack | allocations in an iteration' out/report.md
}

@test "every slowdown fails: behind a banner, in any name, after a first call, now and then" {
    draw_charts
    BENCHMARK_LEVEL=1 gate 1 slow old --out out
    regressed_are '[" spaced : time", "add<a[2], (b)>+^$: time", "first call: time", "level: time",
        "now and then: time", "pack: allocations", "twin (2): time"]'
    output_has "timed at full length" "pack, allocations: from 0 to 1" \
        "pack, counter packed_bytes: from 1,000 to 2,000"
    [[ $output != *"counter process"* ]]
    drawn_text out/charts/changes.svg | grep -qF 'twin (2)'
    run -1 eval "$(jq -r 'first(.changes[].reproduce // empty)' out/comparison.json)"
    output_has "FAILED: 1 regression"
}

@test "a wait fails, though the processor's time is the same" {
    BENCHMARK_MIN_TIME=0.01 gate 1 naps old --filter nap
    output_has "nap, time" "wall time"
}

@test "code that only moved passes, and as small a slowdown with more instructions fails" {
    needs valgrind
    gate 1 layout old --filter 'moved|longer' --out out
    regressed_are '["longer: time"]'
    output_has "Code that only moved" "moved, time: +5.0%"
}

@test "instructions are gated, and a tolerance by name is for those that match" {
    needs valgrind
    gate 1 layout old --filter longer --instructions --tolerance 'long.r=7%' --out out
    regressed_are '["longer: instructions"]'
    output_has "The tolerance is 7% for longer"
}

@test "several programs take arguments, and their shards cover each benchmark once" {
    for shard in 1 2; do
        run poolbench gate --shard $shard/2 --out out$shard \
            --benchmark "$BATS_FILE_TMPDIR/bench-same --benchmark_filter='twin|moved'" \
            --base-benchmark "$BATS_FILE_TMPDIR/bench-old --benchmark_filter='twin|moved'" \
            --benchmark "$BATS_FILE_TMPDIR/bench-slow --benchmark_filter=twin" \
            --base-benchmark "$BATS_FILE_TMPDIR/bench-old --benchmark_filter=twin"
        [[ $status -eq $((2 - shard)) ]]
    done
    jq --slurp '[.[].changes[] | select(.measure == "time").case]' out?/comparison.json >cases
    json_holds cases 'length == 5 and (unique | length) == 5 and any(endswith("twin: twin (2)"))'
}

# bats test_tags=timing
@test "a fixture is set up for each batch, and together they may outlast the timeout" {
    gate 0 loads old --filter set-up --timeout 0.45 --time-limit 0.01 --out out --tolerance 1000%
    json_holds out/comparison.json '[.changes[].measure] | index("time") and (index("failure") | not)'
}

@test "a benchmark that newly errors, crashes or hangs fails, and one that never ran cannot pass" {
    gate 1 errors old --filter fragile
    output_has "no such level"
    gate 1 crashes old --filter 'fragile|twin'
    output_has "fragile, failure: the new side fails" "crashed" "about to go wrong" "1 regression"
    gate 1 hangs old --filter fragile --timeout 0.5
    output_has "hung"
    run ! pgrep -f "$BATS_FILE_TMPDIR/bench-hangs"
    gate 3 same old --filter 'level|twin'
    output_has "level, failure: both sides fail" "set BENCHMARK_LEVEL"
    gate 0 same crashes --filter 'fragile|twin'
    output_has "fragile, failure: the old side fails" "about to go wrong"
}

@test "bad usage with benchmarks exits 2 with the cause" {
    gate 2 same old --filter no-such-benchmark
    output_has "matches --filter no-such-benchmark"
    gate 2 same old --filter '('
    output_has "--filter ("
    gate 2 same old --budget peak_bytes=1
    output_has "--budget is for pools"
    gate 2 same old --tolerance '(=5%'
    output_has "--tolerance (=5%"
    gate 2 same old --tolerance 'twin=5'
    output_has "expected a percentage"
    gate 2 same old --benchmark true
    output_has "one --base-benchmark for each --benchmark"
    run -2 poolbench gate --benchmark missing --base-benchmark missing
    output_has "--benchmark" "not a program"
    run -2 poolbench gate --benchmark true --base-benchmark true
    output_has "use --command"
}
