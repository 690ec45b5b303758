#!/usr/bin/env bats
# Studies and sweeps, end to end. answers_test.c has the rules.
load common

@test "list shows the eleven strategies and the studies" {
    run -0 poolbench list
    for name in none queue generic backref list dict dict-deferred template template-split gc \
        gc-pooled prewarm shared-pool generic-cost list-scaling dict-keys template-locality \
        construction gc-pauses pathfinding-ladder spike misuse peers; do
        grep -Eq "^[* ] $name +[A-Za-z]" <<<"$output"
    done
}

@test "every study's selection is valid, whole and quick" {
    # This shard gets nothing to measure, but all of the selection is checked.
    run -0 poolbench run --study all --shard 1000/1000 --out whole
    run -0 poolbench run --study all --quick --shard 1000/1000 --out quick
    studies=("$ROOT"/scripts/studies/*.ini)
    json_holds whole/summary.json ".studies | length == ${#studies[@]}"
}

@test "a study's answer follows its exact figures" {
    run -0 poolbench run --study shared-pool --sweep blasters=1,8 --quick --time-limit 0.05 --out run
    json_holds run/summary.json '[.cases[] | select(.strategy == "queue" and .params.duty < 1 and
        .params.blasters == 8)] | length == 2 and .[1].peak_bytes < .[0].peak_bytes and
        .[0].digest == .[1].digest'
    json_holds run/summary.json '.studies[0].answer[1] | test("8 blasters, .* goes from .*one shared pool\\).$")'
    grep -Eq '\| 1 blaster \|.*\| none \|' run/report.md
    grep -Eq '\| 8 blasters \|.*\| falls \|' run/report.md
}

@test "a user's own study runs from a file, and a broken one is refused by line" {
    printf '%s\r\n' '[study]' 'question = Is a warm queue quiet?' '[warm]' 'scenario = blaster' \
        'strategy = queue' 'sweep = prewarm=0,1000' 'chart = allocations' \
        'answer = values allocations queue' >mine.ini
    run -0 poolbench run --study mine.ini --quick --time-limit 0.05 --out run
    json_holds run/summary.json '.studies[0].answer[0] | contains(" to 0 (1,000 pre-warmed)")'
    grep -q 'Is a warm queue quiet' run/report.md
    sed -i 's/values allocations/valeus allocations/' mine.ini
    run -2 poolbench run --study mine.ini
    output_has "mine.ini:8" "did you mean 'values'"
}
