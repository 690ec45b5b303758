#!/usr/bin/env bats
# The verdict for each kind, from the costs that a user states, and where its figures stand.
load common

WORKLOADS=$BATS_TEST_DIRNAME/fixtures/workloads
BRIEFLY=(--quick --time-limit 0.05 --strategy queue --out run)

advise() {
    run -0 "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" "$@"
}

# figures: each number on stdin, with its unit, on a line of its own.
figures() {
    grep -oP '(?<![\w.,-])\d[\d,]*(\.\d+)?( (ns|µs|ms|s|min|h|days|B|KiB|MiB)\b|×)?(?<!,)' | sort -u
}

# For each game: the figures of its sentences and of its row, but the budget and the user's slowdown.
advised_figures() {
    {
        jq -r '.advice[].reason' "$1/summary.json"
        sed -n '/^| game | pool? /,/^$/p' "$1/report.md" | cut -d'|' -f6-
    } | sed -E "s/an? [0-9.]+ ms frame//; s/[0-9]+ times slower//; s/[0-9]+%//" | figures
}

# Each stands in a table after the first, and is what some number of the JSON's advice looks like.
figures_are_backed() {
    local shown unshown unstored
    shown=$(advised_figures "$1")
    [[ $(wc -l <<<"$shown") -ge 2 ]]
    unshown=$(comm -23 <(echo "$shown") <(xmllint --html --xpath '(//table)[position() > 1]//td/text()' \
        "$1/report.html" 2>/dev/null | sed 's/^-//' | figures))
    unstored=$(jq -r --arg shown "$shown" '
        {"µs": 1e3, ms: 1e6, s: 1e9, min: 6e10, h: 3.6e12, days: 8.64e13, KiB: 1024, MiB: 1048576} as $units |
        [(.advice[] | to_entries[] | (if .key | endswith("_us") then 1000 else 1 end) * (.value | numbers)),
            (.advice | group_by([.scenario, .point])[] | map(select(.pool).prewarm) | add // 0) | fabs] as $stored |
        $shown | split("\n")[] | . as $text | gsub(","; "") |
        capture("^(?<whole>[0-9]+)\\.?(?<decimals>[0-9]*) ?(?<unit>.*)") as $figure |
        select(all($stored[]; ($figure.whole + "." + $figure.decimals + "0" | tonumber) -
            . / ($units[$figure.unit] // 1) | fabs > 0.501 * pow(10; -($figure.decimals | length)))) | $text' \
        "$1/summary.json")
    echo "in no table: $unshown; not in the JSON: $unstored"
    [[ -z $unshown$unstored ]]
}

@test "of three kinds, only the one that is worth it is pooled" {
    advise --workload "$WORKLOADS/one-of-three.ini"
    json_holds run/summary.json '[.advice[] | [.kind, .pool, .strategy, (.saves_ns | round), .close_call]] ==
        [["arrow", true, "queue", 900000, false], ["coin", false, "none", 500, false],
         ["blast", false, "none", -40000, false]] and
        .advice[0].pays_from_slowdown < 1 and .advice[1].pays_from_slowdown > 100 and
        .advice[2].pays_from_slowdown == null and all(.advice[]; .code == null)'
    output_has "Pool arrow with queue" "name your game's runtime with --runtime"
    figures_are_backed run
}

@test "a pool that costs time is shown as a loss, and gets no lines" {
    advise --workload "$WORKLOADS/dear-reuse.ini" --runtime c
    json_holds run/summary.json '.advice[0] | [.pool, .saves_ns, .pays_from_slowdown, .code] ==
        [false, -250000, null, null]'
    output_has "adds 250 µs to a 16.7 ms frame" "costs 250 µs a frame" never
    [[ $output != *"#include"* ]]
    figures_are_backed run
}

@test "a name may be in any alphabet" {
    cp "$WORKLOADS/cyrillic.ini" game.ini
    printf '[%s]\nsize = 8\nrate = 6\nlifetime = 1\ncomponents = хвост:8\n' Straße Élan 敵 >>game.ini
    advise --workload game.ini --set prewarm.敵=5 --cost пуля=100us --runtime c
    json_holds run/summary.json '[.advice[] | [.kind, .pool]] ==
        [["пуля", true], ["Straße", false], ["Élan", false], ["敵", false]] and
        (.advice[0].code | test("Copy pools/queue.h"))'
    printf '[a\001b]\nsize = 8\nrate = 6\n' >game.ini
    run -2 poolbench inspect game.ini
}

@test "stated costs decide in another runtime, whose language the lines are in" {
    needs luajit
    cp "$ROOT/pools/lua/queue.lua" my.pool.lua
    run -0 "$BUILD_DIR/poolbench" run --quick --time-limit 0.05 --scenario waves --set frames=120 \
        --set level_objects=100 --strategy none --pool my.pool.lua --cost slime=20ms,1ms,1us --out run
    json_holds run/summary.json '[.advice[] | select(.pool) | [.scenario, .kind]] ==
        [["waves@luajit", "enemies/slime/slime.scene"]]'
    grep -x '```lua' run/report.md
    jq -r '"local made = 0 Slime = {new = function() made = made + 1 return {} end}",
        (.advice[0] | .code, "assert(made == \(.prewarm) and made > 0)")' run/summary.json | luajit -
}

@test "a cost that is wrong, or for no kind, exits 2 and is named" {
    refused() {
        run -2 poolbench run --scenario blaster --out run --cost "$1"
        output_has "--cost $1" "$2"
    }
    refused shoot=25us "did you mean 'shot'"
    refused shot=25 "a number alone is ambiguous"
    refused shot=25us,10 "'10'"
    refused shot=25us,,1us "expected a number"
    refused shot=1us,1us,1us,1us "three costs at most"
    refused shot=-1us "from 0 up"
    refused shot=11s "above the limit"
    refused shot KIND=CREATE
    [[ ! -e run ]]
}

@test "each figure of measured advice stands in a table and in the JSON, and a wrong one would not" {
    advise --scenario waves --set frames=300 --slowdown 900
    figures_are_backed run
    sed -i 's/"reason": *"/&It saves 98.7 days. /' run/summary.json
    run ! figures_are_backed run
    output_has "in no table: 98.7 days; not in the JSON: 98.7 days"
}

@test "a released run gets the same advice from its samples and from its summary alone" {
    cp -r "$ROOT/results/tests/releases/8fcae79" run
    mkdir old new
    cp run/summary.json old
    run -0 "$BUILD_DIR/poolbench" report run
    figures_are_backed run
    grep "not seen in play: it is extrapolated" run/report.md
    cp run/summary.json new
    for summary in old new; do
        run -0 "$BUILD_DIR/poolbench" report "$summary" --out "from-$summary"
        diff <(grep -A3 '^| game | pool' run/report.md) <(grep -A3 '^| game | pool' "from-$summary/report.md")
    done
}
