#!/usr/bin/env bats
# The report of a real run, and the command that draws it again.
load common
draw_charts

setup_file() {
    "$BUILD_DIR/poolbench" run --quick --scenario waves,micro --strategy queue,slab \
        --set frames=400 --set pattern=random --time-limit 0.5 --out "$BATS_FILE_TMPDIR/a run" >/dev/null
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp -r "$BATS_FILE_TMPDIR/a run" run
}

@test "the report opens with advice, and has every chart beside its data and script" {
    sed '/^## /,$d' run/report.md | grep -q '^| game | pool? |'
    for chart in overview ratios tails memory allocations frames-waves allocations-waves \
        objects-waves cold micro micro-summary; do
        grep -q "(charts/$chart.svg)" run/report.md
        [[ $(wc -l <"run/charts/$chart.csv") -gt 1 && -s run/charts/$chart.gp ]]
    done
}

@test "a chart holds the summary's figures, and a frame chart every frame" {
    allocations=$(jq '.cases[] | select(.strategy == "none") | .play_allocations' run/summary.json)
    grep -q ",none,,$allocations," run/charts/allocations.csv
    [[ $(grep -c '^none,none,' run/charts/frames-waves.csv) == 400 ]]
}

@test "a redraw gives the same bytes, mends what is damaged and keeps the user's files" {
    rm run/charts/ratios.svg
    echo '{"form' >run/summary.json
    echo mine | tee run/notes.txt >run/charts/mine.svg
    run -0 poolbench report run/summary.json
    output_has "Report: run/report.html"
    rm run/notes.txt run/charts/mine.svg
    diff -r run "$BATS_FILE_TMPDIR/a run"
}

@test "a failed redraw leaves the earlier report as it was" {
    mkdir bin
    printf '#!/bin/sh\necho half >overview.svg\nexit 1\n' >bin/gnuplot
    chmod +x bin/gnuplot
    PATH=$PWD/bin:$PATH run -3 poolbench report run
    output_has gnuplot
    diff -r run "$BATS_FILE_TMPDIR/a run"
}

@test "--out takes several runs, and refuses a folder that holds files" {
    jq '.cases |= map(select(.strategy != "slab"))' run/summary.json >night.json
    run -0 poolbench report run night.json --out both
    cmp both/run/report.html run/report.html
    grep -q "drawn from a summary alone" both/night/report.md
    [[ -s both/night/charts/ratios.svg && ! -e both/night/charts/frames-waves.svg ]]
    run -2 poolbench report run --out both
    output_has "not empty"
}

@test "the terminal has the advice first, fits 100 columns with a long name, and has no colour" {
    long=$(printf 'пул%.0s' {1..100})
    jq --arg long "$long" '(.. | select(. == "queue")) = $long' \
        "$BATS_FILE_TMPDIR/a run/samples/run.json" >run/samples/run.json
    run -0 poolbench report run
    # How many sentences come before the table depends on the verdicts.
    [[ $(grep -m1 '^  ' <<<"$output") == *"pool?"* && $output != *$'\e'* ]]
    output_has "Kind by kind" "…"
    # Prose keeps a name whole, so only the tables are held to the width.
    sed -n '/^Time$/,/^$/p' <<<"$output" >tables
    grep -q "пул" tables
    [[ $(LC_ALL=C.UTF-8 wc -L <tables) -le 100 ]]
    grep -q "$long" run/report.html
}

@test "what is not a run is refused by name" {
    mkdir empty
    run -2 poolbench report empty
    output_has "empty: not a finished run"
    run -2 poolbench report nowhere
    output_has "nowhere: no such file"
    run -2 poolbench report run "$ROOT/bench/tests/fixtures/results/hyperfine-1.json"
    output_has "report them separately"
    frames=$(jq -r '[.. | .frames_file? // empty][0]' run/samples/run.json)
    truncate --size 100 "run/$frames"
    run -2 poolbench report run
    output_has "$frames" "damaged or cut off"
}
