#!/usr/bin/env bats
# A figure has one value, wherever it is shown.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    "$BUILD_DIR/poolbench" run --quick --scenario blaster --strategy queue,slab --set frames=400 \
        --time-limit 0.5 --out run >terminal
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

# page_cell ROW HEADER: from the first table that has both.
page_cell() {
    local table="(//table[thead//th[.='$2']][tbody/tr/*[1][.='$1']])[1]"
    local column="count($table//thead//th[.='$2']/preceding-sibling::th) + 1"
    xmllint --html --xpath "string($table/tbody/tr[*[1][.='$1']]/*[$column])" run/report.html 2>/dev/null
}

# terminal_cell ROW HEADER: numbers end where their header ends.
terminal_cell() {
    jq --raw-input --raw-output --slurp --arg row "$1" --arg header "$2" '
        split("\n\n") | map(split("\n") | select(any(test("  " + $header + "(  |$)"))))[0] |
        (map(match("  " + $header + "(?=  |$)"))[0] | .offset + .length) as $stop |
        map(select(startswith("  " + $row + "  ")))[0][:$stop] | split("  ")[-1] | ltrimstr(" ")' terminal
}

# rounds_to SHOWN VALUE: "41.2 µs" is what 41234 looks like, to the last digit shown.
rounds_to() {
    jq --null-input --exit-status --arg shown "$1" --argjson value "$2" '
        {"µs": 1e3, ms: 1e6, KiB: 1024, MiB: 1048576} as $units |
        ($shown | gsub(","; "") | capture("^(?<whole>-?[0-9]+)\\.?(?<decimals>[0-9]*) ?(?<unit>[^ ]*)")) |
        ((.whole + "." + .decimals + "0" | tonumber) - $value / ($units[.unit] // 1) | fabs) <=
            0.501 * pow(10; -(.decimals | length))' >/dev/null
}

# agree ROW HEADER FILTER
agree() {
    local page terminal value
    page=$(page_cell "$1" "$2")
    terminal=$(terminal_cell "$1" "$2")
    value=$(jq "$3" run/summary.json)
    echo "$1, $2: the page has '$page', the terminal '$terminal' and the JSON $value"
    [[ -n $page && $page == "$terminal" ]] && rounds_to "$page" "$value"
}

@test "each figure of a case is the same in the page, the terminal and the JSON" {
    for strategy in none queue slab; do
        item=".cases[] | select(.strategy == \"$strategy\")"
        agree "$strategy" "time vs. not pooling" "$item.ratio.value"
        agree "$strategy" "mean frame" "$item.frame_ns.mean"
        agree "$strategy" "worst frame" "$item.frame_ns.max"
        agree "$strategy" "peak memory requested" "$item.peak_bytes"
        agree "$strategy" "peak memory held" "$item.held_bytes"
        agree "$strategy" "held after a trim" "$item.trimmed_bytes"
        agree "$strategy" "allocations in play" "$item.play_allocations"
        [[ $strategy == none ]] || agree "$strategy" "saves a frame" "$item.difference_us * -1000"
    done
}

@test "the advice's saving and counts are those of the tables" {
    best=$(jq --raw-output '.advice[0].best' run/summary.json)
    agree "$best, pre-warmed" "saves a frame" '.advice[0].mean_saving_us * 1000'
    rounds_to "$(page_cell shot "pre-warm")" "$(jq '.advice[0].prewarm' run/summary.json)"
}

@test "a wrong figure would be noticed" {
    run ! agree queue "mean frame" '.cases[] | select(.strategy == "queue").frame_ns.mean * 1.02'
}

@test "a run without its per-frame files loses only the charts that need them" {
    cp -r run bare
    find bare/samples -name '*.csv.gz' -delete
    run -0 poolbench report bare
    diff <(grep -v 'charts/\(frames\|allocations-\|objects-\)' run/report.md | grep '^[|!]') \
        <(grep '^[|!]' bare/report.md)
}

@test "four games in five runtimes fit 60 lines, and no saving is cut short" {
    jq '.groups |= [.[0] as $group | ("a", "b", "pathfinding", "bullet-hell") as $game |
            (null, "godot", "mono", "dotnet", "luajit") as $runtime |
            $group + {runtime: $runtime, scenario: ([$game, $runtime | values] | join("@"))}] |
        .runtimes = [("godot", "mono", "dotnet", "luajit") | {name: ., title: .}] |
        .strategies += [.strategies[] + {runtime: ("godot", "mono", "dotnet", "luajit")}]' \
        run/samples/run.json >wide.json
    mkdir -p wide/samples
    mv wide.json wide/samples/run.json
    cp run/summary.json wide
    run -0 --separate-stderr poolbench report wide
    output_has "bullet-hell (Mono C#)"
    [[ $(wc -l <<<"$output") -le 60 && $output != *…* ]]
}
