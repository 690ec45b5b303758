#!/usr/bin/env bats
# A gate's folder as a release stored it, with no date and no new commit, is exported, followed and drawn.
load ../../bench/tests/common

STORED=$ROOT/results/tests/released-gate

# night N RATIO: the stored gate, as if its Nth commit had changed the time by that ratio.
night() {
    mkdir -p "nights/2026-03-$1"
    jq ".old = \"HEAD~1 (aaaaaaaaaa$1)\" | .changes[0].ratio = {value: $2, low: ($2 - 0.004), high: ($2 + 0.004)}" \
        "$STORED/comparison.json" >"nights/2026-03-$1/comparison.json"
}

@test "it is exported with its figures, and its chart is drawn" {
    draw_charts
    poolbench export "$STORED" --format bencher >bencher.json
    json_holds bencher.json ".[\"cat f\"].ratio.value == $(jq .changes[0].ratio.value "$STORED/comparison.json")"
    run -0 poolbench export "$STORED/comparison.json" --format csv
    [[ ${#lines[@]} == 2 && ${lines[1]} == "cat f,$(jq .changes[0].new "$STORED/comparison.json"),"* ]]
    run -0 poolbench export "$STORED" --format markdown
    output_has "| cat f | time |"
    poolbench export "$STORED" --format junit | xmllint --noout -
    poolbench figure "$STORED" --chart changes --out changes.svg
    grep -q "cat f" <(drawn_text changes.svg)
}

@test "ten of them that each add 1% raise one alarm, and figure draws their trend" {
    local alarms=0
    for day in {10..19}; do
        night "$day" 1.01
        poolbench history nights --out "out$day" || alarms=$((alarms + $?))
    done
    ((alarms == 1))
    json_holds out19/history.json '.standing == 1 and (.trends[0].ratio | .low < 1.1046 and 1.1046 < .high and .low > 1.08)'
    draw_charts
    poolbench figure nights --chart trend-cat-f --out trend.svg
    grep -q "2026-03-1" <(drawn_text trend.svg)
}

@test "a damaged or newer one is refused by name, and gates beside runs are left out" {
    night 10 1
    jq '.changes[0].outcome = "fine"' "$STORED/comparison.json" >nights/damaged.json
    jq '.format = 99' "$STORED/comparison.json" >nights/newer.json
    run -2 poolbench export nights/damaged.json --format csv
    output_has damaged.json '"outcome" should be'
    run -0 poolbench history nights --out gates
    output_has damaged.json "format 99"
    cp "$ROOT/results/tests/format-1/run/summary.json" nights/run.json
    run -0 poolbench history nights --out both
    output_has "first run" "Left out: 1 gate"
}
