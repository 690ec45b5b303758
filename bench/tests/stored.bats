#!/usr/bin/env bats
# compare, history, export and merge, on one small real run and on edited copies of it.
load common

SELECTION=(--quick --scenario 'blaster,waves,micro' --strategy queue --set frames=120
    --set pattern=lifo --time-limit 1)
WHOLE=$BATS_FILE_TMPDIR/whole
# shellcheck disable=SC2016 # the backquotes must stay text
ODD_NAME='=it'\''s_a/pool<T>, "`id`" пул'

setup_file() {
    "$BUILD_DIR/poolbench" run "${SELECTION[@]}" --out "$WHOLE" >/dev/null
}

# edited FILTER [JQ_OPTION...]: the run's summary, changed. `queue` in blaster is .cases[1].
edited() {
    jq "${@:2}" "$1" "$WHOLE/summary.json"
}

# night N FILTER: the Nth record in ./nights, with tight intervals.
night() {
    mkdir -p nights
    edited ".date = (86400 * (20000 + $1) + 84600 | todate) | .commit = \"c$1\"
        | .groups[].control.value = 1
        | .cases[1].ratio = {value: 0.9, low: 0.899, high: 0.901} | $2" >"nights/$1.json"
}

@test "compare passes a run against itself, and one twice as slow throughout" {
    run -0 poolbench compare "$WHOLE" "$WHOLE/summary.json"
    [[ ${lines[-1]} == PASSED* ]]
    edited '.cases[].frame_ns[] *= 2' >slow.json
    run -0 poolbench compare "$WHOLE" slow.json
    output_has "change of machine"
}

@test "compare names one more allocation, in every output, with a command that works" {
    edited '.cases[1].play_allocations += 1' >new.json
    run -1 poolbench compare "$WHOLE" new.json --out out
    output_has "blaster/queue, play_allocations" "FAILED: 1 regression"
    json_holds out/comparison.json '.format == 1 and .status == 1'
    [[ $(xmllint --xpath 'count(//failure)' out/junit.xml) == 1 ]]
    grep -q 'blaster/queue' out/comparison.md
    read -ra command < <(jq -r '.changes[].reproduce // empty' out/comparison.json)
    poolbench "${command[@]:1}" --quick --time-limit 1 --out again
    [[ $(jq .cases[1].digest again/summary.json) == "$(edited .cases[1].digest)" ]]
}

@test "compare refuses what is not a run, and can't tell from an unfinished one" {
    edited '.format = 99' >newer.json
    run -2 poolbench compare "$WHOLE" newer.json
    output_has newer.json "format 99"
    run -2 poolbench compare "$WHOLE" absent
    edited '.complete = false' >unfinished.json
    run -3 poolbench compare "$WHOLE" unfinished.json
}

@test "history succeeds on the first night, and names what it skips" {
    night 1 .
    ln -s 1.json nights/latest.json
    head -c 500 nights/1.json >nights/damaged.json
    edited '.format = 99' >nights/newer.json
    edited '.complete = false' >nights/unfinished.json
    mkdir nights/killed
    run -0 poolbench history nights --out out
    output_has "first run" damaged.json newer.json "format 99" unfinished.json killed
    json_holds out/history.json '[.runs[].run] == ["1.json"] and (.skipped | length) == 4'
    rm nights/1.json
    run -3 poolbench history nights --out none
    run -2 poolbench history absent
}

@test "history gives a step's commits, and fails only on the night that confirms it" {
    draw_charts
    for number in {1..11}; do
        night "$number" ".cases[1].ratio[] *= (if $number > 8 then 1.2 else 1 end)"
    done
    run -1 poolbench history nights --out confirmed
    output_has "2024-10-13: blaster/queue became 20% slower" "c8..c9"
    json_holds confirmed/history.json '.alarms == 1 and .change_points[0].after.commit == "c9"'
    grep -q '<p class=" bad">FAILED' confirmed/report.html
    # The runs are at 23:30, and each is drawn on its own day.
    grep -q "2024-10-13" <(drawn_text confirmed/charts/change-*.svg)
    awk -F'\t' '$1 > 1e9 && $1 % 86400 { exit 1 }' confirmed/charts/change-*.dat
    night 12 '.cases[1].ratio[] *= 1.2'
    run -0 poolbench history nights --out later
    output_has "c8..c9" "still stands"
}

@test "export gives each service its own shape, with the run's figures" {
    poolbench export "$WHOLE" --format bencher >bencher.json
    json_holds bencher.json "
        all(.[][]; (.value | type) == \"number\" and keys - [\"value\", \"lower_value\", \"upper_value\"] == [])
        and .[\"blaster/queue\"].ratio.value == $(edited .cases[1].ratio.value)"
    poolbench export "$WHOLE" --format github >github.json
    json_holds github.json "
        all(.[]; map_values(type) | .name == \"string\" and .unit == \"string\" and .value == \"number\")
        and (map(.name) | length == (unique | length))
        and any(.[]; .name == \"blaster/queue peak_bytes\" and .value == $(edited .cases[1].peak_bytes))"
    poolbench export "$WHOLE" --format csv >table.csv
    [[ $(wc -l <table.csv) == $(edited '1 + (.cases + .micro | length)') ]]
    [[ $(head -1 table.csv) == case,scenario,params,strategy,verdict,ratio,ratio_low,ratio_high,\
ns_per_pair,frame_ns_mean,frame_ns_p50,frame_ns_p99,frame_ns_max,frames_over_budget,acquires,releases,\
peak_live,play_allocations,setup_allocations,peak_bytes,digest,failure,date,commit,machine,*,minor_faults,* ]]
    run -2 poolbench export "$WHOLE" --format cvs
    output_has "did you mean 'csv'"
}

@test "a summary keeps two parts' equal cells apart, and a long whole number as it is" {
    edited '.micro = [(.micro[0] | . + {study: "s", part: "a"}, . + {study: "s", part: "b"})]
        | .cases[].params.id = 1234567890123' >parts.json
    poolbench inspect parts.json >read.json
    json_holds read.json '.micro_cells == 2'
    run -0 poolbench export parts.json --format csv
    output_has id=1234567890123
}

@test "export keeps a user's text as text" {
    # shellcheck disable=SC2016 # jq's variable
    edited '.cases[1] += {strategy: $name, failure: "a\u0001 <b> & ]]>"}' --arg name "$ODD_NAME" \
        >odd.json
    run -0 poolbench export odd.json --format csv
    output_has ",\"'${ODD_NAME//\"/\"\"}\","
    poolbench export odd.json --format junit >junit.xml
    [[ $(xmllint --xpath 'string(//testcase[failure]/@name)' junit.xml) == "$ODD_NAME" ]]
    run -0 poolbench export odd.json --format markdown
    output_has 'pool\<T\>'
}

@test "three shards, merged, hold the cases and counts of the whole run" {
    for shard in 1 2 3; do
        "$BUILD_DIR/poolbench" run "${SELECTION[@]}" --shard "$shard/3" --out "part$shard"
    done
    poolbench merge part3 part1 part2 --out merged
    exact='.complete, .selection, (.cases[], .micro[] | [.scenario, .params, .pattern, .strategy,
        .digest, .acquires, .releases, .peak_live, .play_allocations, .peak_bytes])'
    diff <(edited "$exact") <(jq "$exact" merged/summary.json)

    run -2 poolbench merge part1 "$WHOLE" --out overlap
    output_has overlap blaster
    [[ ! -e overlap ]]
    run -3 poolbench merge part1 part3 --out gap
    output_has "shard 2/3"
    json_holds gap/summary.json '.complete == false'
    rm -r part?
    poolbench report merged
}
