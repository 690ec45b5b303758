#!/usr/bin/env bats
# The gate of a team's own programs. Slowdowns here are far above any noise.
load common

setup_file() {
    "${CXX:-g++}" -O1 "$BATS_TEST_DIRNAME/fixtures/team_benchmarks.cpp" -lbenchmark -pthread \
        -o "$BATS_FILE_TMPDIR/bench-old"
    for version in same slow errors crashes hangs; do
        ln "$BATS_FILE_TMPDIR/bench-old" "$BATS_FILE_TMPDIR/bench-$version"
    done
}

# gate NEW OLD [OPTION...]
gate() {
    run poolbench gate --benchmark "$BATS_FILE_TMPDIR/bench-$1" \
        --base-benchmark "$BATS_FILE_TMPDIR/bench-$2" --tolerance 100% "${@:3}"
}

commit_all() {
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message commit
}

# bats test_tags=timing
@test "equal benchmarks pass, and those that came, went or wait are listed" {
    gate same old
    [[ $status -eq 0 ]]
    output_has "compare with: after." "old side: before." "Code layout is not controlled" "wall time"
    [[ $output != *banner* ]]
}

# bats test_tags=timing
@test "slower benchmarks fail, whatever their names, and one that waits by its wall time" {
    draw_charts
    gate slow old --out out
    [[ $status -eq 1 ]]
    json_holds out/comparison.json '[.changes[] | select(.outcome == "regressed").case] | sort ==
        ["add<a[2], (b)>+^$", "nap", "twin (2)"]'
    drawn_text out/charts/changes.svg | grep -qF 'twin (2)'
    run -1 eval "$(jq -r 'first(.changes[].reproduce // empty)' out/comparison.json)"
    output_has "FAILED: 1 regression"
}

@test "a benchmark that newly errors, crashes or hangs fails, and one that did before does not" {
    gate errors old --filter fragile
    [[ $status -eq 1 ]]
    output_has "no such level"
    gate crashes old --filter fragile
    [[ $status -eq 1 ]]
    output_has "the new side fails" "crashed" "about to go wrong"
    gate hangs old --filter fragile --timeout 1
    [[ $status -eq 1 ]]
    output_has "hung"
    run ! pgrep -f "$BATS_FILE_TMPDIR/bench-hangs"
    gate errors errors --filter 'fragile|twin'
    [[ $status -eq 0 ]]
    output_has "both sides fail"
    gate same crashes --filter fragile
    [[ $status -eq 3 ]]
    output_has "the old side fails" "about to go wrong"
}

# bats test_tags=timing
@test "--build makes each side in its own tree, and a side that does not build says so" {
    git init --quiet game
    cd game
    echo built >.gitignore
    printf '#!/bin/sh\nsleep 0.01\n' >tool.in
    commit_all
    build='install tool.in built'
    run -0 poolbench gate --command ./built --build "$build" --base-rev HEAD --tolerance 100%
    printf '#!/bin/sh\nsleep 0.3\n' >tool.in
    run -1 poolbench gate --command ./built --build "$build" --base-rev HEAD --tolerance 100%
    touch newer
    run -2 poolbench gate --command ./built --build "$build && cat newer" --base-rev HEAD
    output_has "the old side, HEAD" "does not build" "cat: newer: No such file"
    run -2 poolbench gate --command ./built --base-rev HEAD
    output_has "--build"
}

# bats test_tags=timing
@test "commands that cannot run twice at once take turns" {
    echo 'set -e; mkdir lock; for ((i = 0; i < 20000; ++i)); do :; done; rmdir lock' >tool
    run -0 poolbench gate --command 'bash tool' --base-command 'bash tool' --tolerance 100%
    output_has "wall time"
}

@test "bad usage with outside programs exits 2 with the cause" {
    gate same old --filter no-such-benchmark
    [[ $status -eq 2 ]]
    output_has "matches --filter no-such-benchmark"
    gate same old --budget peak_bytes=1
    [[ $status -eq 2 ]]
    output_has "--budget is for pools"
    run -2 poolbench gate --benchmark missing --base-benchmark missing
    output_has "--benchmark" "not a program"
    run -2 poolbench gate --command "true 'open" --base-command true
    output_has "quote"
}
