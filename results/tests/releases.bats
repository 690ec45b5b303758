#!/usr/bin/env bats
# A run of each release opens whole. Each folder in releases/ was written by the commit that it is
# named after, and names.txt is what `figure --list` gave for it then.
load ../../bench/tests/common

RELEASES=$BATS_TEST_DIRNAME/releases

setup_file() {
    for stored in "$RELEASES"/*/; do
        cp -r "$stored" "$BATS_FILE_TMPDIR"
        poolbench report "$BATS_FILE_TMPDIR/$(basename "$stored")"
    done
}

# same_in_each FILTER: the jq filter gives the same for each stored summary as for its redrawn one.
same_in_each() {
    for stored in "$RELEASES"/*/; do
        diff <(jq -e "$1" "$stored/summary.json") \
            <(jq -e "$1" "$BATS_FILE_TMPDIR/$(basename "$stored")/summary.json")
    done
}

@test "a release's run is redrawn with every field of its summary" {
    fields='[paths | map(strings) | join(".")] | unique[]'
    for stored in "$RELEASES"/*/; do
        run -0 comm -23 <(jq -r "$fields" "$stored/summary.json" | sort) \
            <(jq -r "$fields" "$BATS_FILE_TMPDIR/$(basename "$stored")/summary.json" | sort)
        [[ -z $output ]]
    done
}

@test "its games, micro tests and mistakes keep their figures and verdicts" {
    same_in_each '[.cases[] | [.scenario, .params, .group, .strategy, .digest, .play_allocations,
        .peak_bytes, .frame_ns.max, .ratio, .verdict, .raw_max_ns, .peak_resident_bytes]]'
    same_in_each '[.micro[] | [.pattern, .live, .size, .study, .strategy, .peak_bytes, .held_bytes,
        .ratio, .verdict, .control.value, select(.strategy == "none").ns_per_pair]]'
    same_in_each .misuse
}

@test "every name that the release listed for it is still offered" {
    for stored in "$RELEASES"/*/; do
        poolbench figure "$stored" --list | awk '{ print $1, $2 }' >offered
        run -1 grep -vxFf offered "$stored/names.txt"
    done
}

@test "its summary alone is exported with every case" {
    for stored in "$RELEASES"/*/; do
        cp "$stored/summary.json" night.json
        poolbench export night.json --format csv >cases.csv
        [[ $(wc -l <cases.csv) == $(jq '1 + (.cases + .micro | length)' night.json) ]]
        grep -q '^"micro/lifo, 250 live, 64 B/slab",micro,' cases.csv
    done
}
