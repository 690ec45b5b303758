#!/usr/bin/env bats
# What format 1 stored opens, whole, in this version.
load ../../bench/tests/common

STORED=$BATS_TEST_DIRNAME/format-1

@test "a run of format 1 redraws, with every field of its summary and the same counts" {
    draw_charts
    cp -r "$STORED/run" again
    run -0 poolbench report again
    fields='[paths(type | IN("object", "array") | not) | map(strings) | join(".")] | unique[]'
    [[ -z $(comm -23 <(jq -r "$fields" "$STORED/run/summary.json" | sort) \
        <(jq -r "$fields" again/summary.json | sort)) ]]
    counts='[.cases[] | [.scenario, .strategy, .digest, .play_allocations, .peak_bytes,
        .frame_ns.p50, .frame_ns.p99, .frame_ns.max, .ratio, .load_ns, .raw_max_ns, .minor_faults]]'
    [[ $(jq "$counts" again/summary.json) == "$(jq "$counts" "$STORED/run/summary.json")" ]]
}

@test "its mean frame is redrawn from the rounds' totals" {
    cp -r "$STORED/run" again
    run -0 poolbench report again
    read -r least most < <(jq -r '.groups[0] | .params.frames as $frames |
        .cases[0].total_ns | "\(min / $frames) \(max / $frames)"' again/samples/run.json)
    json_holds again/summary.json ".cases[0].frame_ns.mean | . > $least and . < $most"
    json_holds again/summary.json '.cases | (.[1].frame_ns.mean / .[0].frame_ns.mean -
        .[1].ratio.value | fabs) < 1e-6'
}

@test "without its per-frame files it is drawn with the same figures, less the charts of frames" {
    cp -r "$STORED/run" whole
    cp -r "$STORED/run" bare
    rm bare/samples/frames-*
    run -0 poolbench report whole
    run -0 poolbench report bare
    [[ $(jq .cases bare/summary.json) == "$(jq .cases whole/summary.json)" ]]
    [[ -e bare/charts/ratios.svg && -e whole/charts/objects-workload.svg ]]
    [[ ! -e bare/charts/objects-workload.svg ]]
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
