#!/usr/bin/env bats
# The gate, end to end. Slowdowns here are many times the tolerance, and that is far above any
# noise: its error rates are what `make calibrate` measures.
load common

POOLS=$BATS_TEST_DIRNAME/pools

gate() {
    run poolbench gate --pool "$POOLS/costly.h" --base "$POOLS/thrifty.h" --scenario blaster \
        --quick --tolerance 50% --time-limit 20 "$@"
}

# bats test_tags=timing
@test "equal code passes within its budgets, and the gate says what it could have seen" {
    gate --budget play_allocations=1000 --budget frame_ns.max=1s --out out
    [[ $status -eq 0 ]]
    output_has "PASSED" "The smallest slowdown that could have been seen"
    json_holds out/comparison.json '[.changes[] | select(.outcome == "unchanged")] | length == 8'
    grep -q PASSED out/report.html
    xmllint --noout out/junit.xml
}

# bats test_tags=timing
@test "a cost in a few frames fails the time, the instructions and a budget, and reproduces" {
    export COSTLY=stalls
    gate --instructions --budget frame_ns.max=100us --out out
    [[ $status -eq 1 ]]
    output_has "blaster/costly, " "confirms"
    json_holds out/comparison.json '[.changes[] | select(.outcome == "regressed").measure] |
        index("budget frame_ns.max") and index("instructions") and
        (index("time") or index("worst frame"))'
    command=$(jq -r 'first(.changes[].reproduce // empty)' out/comparison.json)
    run eval "${command/--instructions/}"
    [[ $status -eq 1 ]]
}

@test "one more allocation fails, also with too little time to judge the clock" {
    COSTLY=allocates run poolbench gate --pool "$POOLS/costly.h" --base "$POOLS/thrifty.h" \
        --scenario blaster --time-limit 0.01 --out out
    [[ $status -eq 1 ]]
    json_holds out/comparison.json '.changes[] | select(.measure == "play_allocations") |
        .outcome == "regressed" and .new == .old + 1'
}

@test "a gate that cannot tell exits 3, and never passes" {
    run poolbench gate --pool "$POOLS/costly.h" --base "$POOLS/thrifty.h" --scenario blaster \
        --time-limit 0.01
    [[ $status -eq 3 ]]
    output_has "COULD NOT TELL" "--time-limit"
}

@test "new code that crashes or breaks the contract is a regression" {
    COSTLY=crashes gate
    [[ $status -eq 1 ]]
    output_has "blaster/costly, failure" "crashed"
    SEEDED=overlap run poolbench gate --pool "$POOLS/seeded.h" --base "$POOLS/thrifty.h" \
        --scenario blaster
    [[ $status -eq 1 ]]
    output_has "breaks the contract"
}

@test "the default gate sees a dearer call, and its budgets skip the added cases" {
    printf '%s\n' '#define block_pool_release quick_release' "#include \"$POOLS/thrifty.h\"" \
        '#undef block_pool_release' 'static inline void block_pool_release(BlockPool *pool, void *block) {' \
        'waste(200); quick_release(pool, block); }' >dear.h
    run -1 poolbench gate --pool dear.h --base "$POOLS/thrifty.h" --quick --tolerance 100% \
        --time-limit 0.01 --budget peak_live=100000 --out out
    json_holds out/comparison.json '[.changes[] | select(.outcome == "regressed").case] |
        any(startswith("micro"))'
    json_holds out/comparison.json '[.changes[] | select(.case | startswith("crowd")).measure] |
        index("peak_bytes") and (index("budget peak_live") | not)'
}

@test "a pool that is much slower in a game fails before the added cases are played" {
    COSTLY=crawls run -1 poolbench gate --pool "$POOLS/costly.h" --base "$POOLS/thrifty.h" --quick \
        --time-limit 0.01 --out out
    output_has "blaster/costly, time" "Not played, because the gate had already failed: crowd"
    json_holds out/comparison.json '[.changes[].case] | any(startswith("crowd")) | not'
}

@test "budgets need no old side" {
    run -0 poolbench gate --pool "$POOLS/thrifty.h" --scenario blaster --quick --budget peak_bytes=4MiB
    run -1 poolbench gate --pool "$POOLS/thrifty.h" --scenario blaster --quick --budget load_ns=1
    run -3 poolbench gate --pool "$POOLS/thrifty.h" --scenario blaster --quick --budget cold_ns=1s
    output_has "no such figure"
}

@test "a pool in another runtime is gated like any other" {
    needs luajit
    cp "$ROOT/pools/lua/queue.lua" old.lua
    cp old.lua new.lua
    run -0 poolbench gate --pool new.lua --base old.lua --scenario blaster --quick --tolerance 300%
    output_has "blaster@luajit/new, time"
    run -1 poolbench gate --pool "$ROOT/pools/lua/none.lua" --base old.lua --scenario blaster \
        --quick --time-limit 0.01 --waive leak,reserve --budget play_bytes=1KiB
}

@test "garbage that a C# pool makes fails a budget, and fails against the old pool" {
    needs mono
    cp "$ROOT/pools/csharp/queue.cs" old.cs
    sed 's/idle.Enqueue(item);/& GC.KeepAlive(new byte[64]);/' old.cs >new.cs
    run -1 poolbench gate --pool new.cs --base old.cs --scenario waves --runtime mono --quick \
        --time-limit 0.01 --budget play_allocations=0 --out out
    json_holds out/comparison.json '[.changes[] | select(.outcome == "regressed").measure] |
        index("budget play_allocations") and index("play_bytes")'
}

@test "without --pool, the project's own pools are gated against a revision" {
    git -C "$ROOT" ls-files --error-unmatch pools/none.h >/dev/null 2>&1 ||
        skip "the sources are not a git checkout"
    run poolbench gate --base-rev HEAD --strategy queue --scenario blaster --quick \
        --tolerance 50% --time-limit 20 --set prewarm=10 --budget play_allocations=0
    [[ $status -eq 1 ]]
    output_has "blaster/queue, budget play_allocations" "--strategy queue" "--set prewarm=10"
}

@test "bad usage of the gate exits 2 with the cause" {
    run -2 poolbench gate --pool "$POOLS/costly.h"
    output_has "--base FILE or --base-rev REV"
    run -2 poolbench gate --pool "$POOLS/costly.h" --base missing.h
    output_has "--base missing.h: No such file"
    run -2 poolbench gate --base "$POOLS/thrifty.h"
    output_has "one --pool FILE"
    run -2 poolbench gate --base-rev HEAD --budget peak_byte=1
    output_has "--budget peak_byte=1" "did you mean 'peak_bytes'"
    run -2 poolbench gate --strategy queue --scenario micro --budget peak_bytes=1
    output_has "micro plays none"
}

@test "calibrate counts gates in every condition, draws them, and leaves no process behind" {
    draw_charts
    run -0 poolbench calibrate --scenario blaster --quick --gates 1 --time-limit 0.1 --out out \
        --subject frames,calls
    json_holds out/calibration.json '(.conditions | length == 12 and all(.gates == 1)) and
        ([.conditions[].slowdown] | unique == [0, 0.02, 0.05, 0.1])'
    json_holds out/calibration.json '[.subjects[].subject] == ["frames", "calls"]'
    run -0 poolbench calibrate --row rare,wait,moved --machine quiet --gates 1 --time-limit 0.1 --out more
    json_holds more/calibration.json '.subject == "benchmarks" and
        [.conditions[] | [.cost, .gates]] == [["rare", 1], ["wait", 1], ["moved", 1]]'
    xmllint --noout out/charts/calibration.svg
    run ! pgrep -f "calibrate --scenario blaster --quick --gates 1 --time-limit 0.1"
}
