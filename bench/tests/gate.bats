#!/usr/bin/env bats
# The gate, end to end. Slowdowns here are many times the tolerance, and that is far above any
# noise: its error rates are what `make calibrate` measures.
load common

POOLS=$BATS_TEST_DIRNAME/pools

gate() {
    run poolbench gate --pool "$POOLS/costly.h" --base "$POOLS/thrifty.h" --scenario blaster \
        --quick --tolerance 50% --time-limit 20 "$@"
}

commit_all() {
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message "$1"
}

@test "equal code passes within its budgets, and the gate says what it could have seen" {
    gate --budget play_allocations=1000 --budget frame_ns.max=1s --out out
    [[ $status -eq 0 ]]
    output_has "PASSED" "The smallest slowdown that could have been seen"
    json_holds out/comparison.json '[.changes[] | select(.outcome == "unchanged")] | length == 6'
    xmllint --noout out/junit.xml
}

@test "a cost in a few frames fails the time, the instructions and a budget, and reproduces" {
    export COSTLY=stalls
    gate --instructions --budget frame_ns.max=100us --out out
    [[ $status -eq 1 ]]
    output_has "blaster/costly, time: +" "confirms"
    json_holds out/comparison.json '[.changes[] | select(.outcome == "regressed").measure] | sort ==
        ["budget frame_ns.max", "instructions", "time"]'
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
    SEEDED=overlap run poolbench gate --pool "$POOLS/seeded.h" --base "$POOLS/thrifty.h"
    [[ $status -eq 1 ]]
    output_has "breaks the contract" "poolbench check --pool"
}

@test "--base-rev takes the included headers at that revision and leaves the tree alone" {
    mkdir -p "my game/src" "my game/include"
    cd "my game"
    git init --quiet
    cp "$POOLS/costly.h" src/
    printf '#include <config.h>\n#include "costly.h"\n' >src/pool.h
    echo '#define COSTLY_NEVER' >include/config.h
    commit_all old
    echo '// Now with its habits.' >include/config.h
    before=$(git status --porcelain --ignored && cksum .git/index include/config.h)
    COSTLY=allocates run poolbench gate --pool src/pool.h --cflags '-I include' --base-rev HEAD \
        --scenario blaster --time-limit 0.01
    [[ $status -eq 1 ]]
    output_has "play_allocations" "--base-rev $(git rev-parse --short=12 HEAD)"
    [[ $(git status --porcelain --ignored && cksum .git/index include/config.h) == "$before" ]]

    run -2 poolbench gate --pool src/pool.h --base-rev no-such-branch
    output_has "--base-rev no-such-branch: no such commit"
    cp src/pool.h src/new.h
    run -2 poolbench gate --pool src/new.h --base-rev HEAD
    output_has "does not have" "new.h"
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
    run -2 poolbench gate --base-rev HEAD --scenario micro
    output_has "lockstep"
}

@test "calibrate counts gates in every condition, draws them, and leaves no process behind" {
    run -0 poolbench calibrate --scenario blaster --quick --gates 1 --time-limit 0.1 --out out
    json_holds out/calibration.json '(.conditions | length == 12 and all(.gates == 1)) and
        ([.conditions[].slowdown] | unique == [0, 0.02, 0.05, 0.1])'
    xmllint --noout out/charts/calibration.svg
    run ! pgrep -f "calibrate --scenario blaster --quick --gates 1 --time-limit 0.1"
}
