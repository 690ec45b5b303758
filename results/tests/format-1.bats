#!/usr/bin/env bats
# What format 1 stored opens, whole, in this version.
load ../../bench/tests/common

STORED=$BATS_TEST_DIRNAME/format-1

@test "a run of format 1 redraws, with every field of its summary and the same counts" {
    cp -r "$STORED/run" again
    run -0 poolbench report again
    fields='[paths(scalars) | map(strings) | join(".")] | unique[]'
    [[ -z $(comm -23 <(jq -r "$fields" "$STORED/run/summary.json" | sort) \
        <(jq -r "$fields" again/summary.json | sort)) ]]
    counts='[.cases[] | [.scenario, .strategy, .digest, .play_allocations, .peak_bytes, .frame_ns]]'
    [[ $(jq "$counts" again/summary.json) == "$(jq "$counts" "$STORED/run/summary.json")" ]]
}

@test "a night's record of format 1 is compared, exported and kept in a history" {
    run -0 poolbench compare "$STORED/run/summary.json" "$STORED/run"
    run -0 poolbench export "$STORED/run/summary.json" --format csv
    output_has workload queue
    mkdir nights
    cp "$STORED/run/summary.json" nights/first.json
    run -0 poolbench history nights --out history
    [[ $output != *skipped* ]]
}

@test "a workload of format 1 plays the same game" {
    run -0 poolbench run --workload "$STORED/workload.ini" --strategy queue --quick \
        --time-limit 0.05 --out now
    digests='[.cases[] | select(.scenario == "workload") | [.digest, .acquires]]'
    [[ $(jq "$digests" now/summary.json) == "$(jq "$digests" "$STORED/run/summary.json")" ]]
}
