#!/usr/bin/env bats
# What is drawn and written for other tools' results.
load common
draw_charts

FIXTURES=$ROOT/bench/tests/fixtures/results

# results UNIT NAME TIME [NAME TIME...]: a file as Google Benchmark writes it.
results() {
    jq -n --arg unit "$1" '{context: {}, benchmarks: [$ARGS.positional as $words
        | range(0; $words | length; 2) | {name: $words[.], iterations: 1, time_unit: $unit,
          real_time: ($words[. + 1] | tonumber)}]}' --args "${@:2}"
}

# Wall times as the tools gave them, in nanoseconds, worked out without poolbench.
medians_in() {
    sed 's/: NaN/: null/' "$1" | jq 'def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
        if .Benchmarks then .Benchmarks[].Statistics.Median
        elif .results then .results[] | (.median // .summary.time_wall_clock.median) * 1e9
        else .benchmarks | map(select(.real_time and (.error_occurred | not)
                and (.name | test("_(BigO|RMS)$") | not)))
            | group_by(.run_name // .name)[]
            | (map(select(.run_type != "aggregate")) | select(length > 0))
                // map(select(.aggregate_name == "median"))
            | map(.real_time * {ns: 1, us: 1e3, ms: 1e6, s: 1e9}[.time_unit // "ns"]) | median
        end'
}

@test "every reference file is drawn with the values that it holds" {
    needs_shared_data
    local file count=0
    for file in "$SHARED"/results/*.json; do
        count=$((count + 1))
        poolbench report "$file" --out "$count" >/dev/null
        medians_in "$file" | sort -g >expected
        find "$count/charts" \( -name 'wall-time*.csv' -o -name time-until-failure.csv \) \
            -exec awk -F, 'FNR > 1 && $(NF - 4) != "" { print $(NF - 4) }' {} + | sort -g >drawn
        echo "$file"
        [[ -s expected ]]
        paste expected drawn | awk 'NF != 2 || ($1 / $2 - 1) ^ 2 > 1e-16 { print; exit 1 }'
    done
    [[ $count == 8 ]]
    drawn_text 2/charts/wall-time.svg | grep -qx failed
    drawn_text 8/charts/time-until-failure.svg | grep -qx failed
    grep -q "BigO and RMS rows.*left out" 6/report.html
}

@test "1000 ns in one file equals 1 us in another, and a missing benchmark is shown" {
    results ns same 1000 gone 5 >old.json
    results us same 1 >new.json
    poolbench report old.json new.json --out out
    grep -F '| same | 1.00 µs | 1.00 µs | 1.00× (too few samples) |' out/report.md
    grep -F '| gone | 5 ns | missing |' out/report.md
    [[ $(drawn_text out/charts/wall-time.svg | grep -cx '1.00 µs') == 2 ]]
}

@test "40 µs among milliseconds is not 0, and x_mean is kept" {
    results ms x_mean 0.04 slow 900 >a.json
    run -0 poolbench report a.json --out out
    output_has "40.0 µs" x_mean
    grep -F '| x_mean | 40.0 µs |' out/report.md
    run -0 drawn_text out/charts/wall-time.svg
    output_has "40.0 µs" "900 ms" "log scale" x_mean
}

@test "the alt text gives no time to a benchmark that failed" {
    results ns works 20 breaks 20 | jq '.benchmarks[1].error_occurred = true' >a.json
    run -0 poolbench figure a.json --chart wall-time --out a.svg
    output_has "20 ns for works."
    results ns one 20 other 20 >b.json
    run -0 poolbench figure b.json --chart wall-time --out b.svg
    output_has "20 ns for each."
}

@test "a file of aggregates only is drawn, with no samples and no range" {
    results ns a_mean 12 a_median 11 a_stddev 3 | jq '.benchmarks[] |= . + {run_name: "a",
        run_type: "aggregate", repetitions: 9, aggregate_name: .name[2:]}' >a.json
    poolbench report a.json --out out
    grep -F '| a | 11 ns |  |  | 0 |' out/report.md
    grep -Fx ',a,,11,,,ns,' out/charts/wall-time.csv
}

@test "a family becomes a line, and its counter gets a chart" {
    results ns BM_x/8 10 BM_x/64 70 BM_x/512 600 | jq '.benchmarks[].hits = 3' >a.json
    poolbench report a.json --out out
    grep -Fx ',BM_x,64,70,,,ns,' out/charts/wall-time-bm-x.csv
    grep -Fx ',BM_x,512,3,,,count,' out/charts/hits-bm-x.csv
    cd out/charts
    drawn_text wall-time-bm-x.svg >before
    rm wall-time-bm-x.svg
    gnuplot wall-time-bm-x.gp
    drawn_text wall-time-bm-x.svg | cmp - before
}

@test "a parameter scan becomes a line, with a gap where a command failed" {
    jq -n '{results: [1, 2, 4 | {command: "make -j\(.)", parameters: {jobs: tostring},
        median: (8 / .), times: [8 / .], exit_codes: [if . == 2 then 1 else 0 end]}]}' >a.json
    poolbench report a.json --out out
    grep -h ',4,2000000000,,,ns,$' out/charts/wall-time-*.csv
    grep -h ',2,,,,ns,failed$' out/charts/wall-time-*.csv
    run -0 drawn_text out/charts/wall-time-*.svg
    output_has jobs "failed"
}

@test "awkward names are shown as typed, and are never run, a formula or a path" {
    # shellcheck disable=SC2016,SC1003 # they must stay text
    local names=("it's_a/pool<T>" '`touch ran`' '=1+1' 'пул 池' '../../up' 'a\nb\101 "q" \'
        '&#x41; &amp; \U+0041' '</script>{{body}}' '@x $y %s {/b z}^2' '# 1' '"open' '"shut"' 'NaN'
        'a[b[0]]>c')
    local name long words=()
    long=$(printf 'long%.0s' {1..75})
    for name in "${names[@]}" "$long"; do
        words+=("$name" 5)
    done
    # shellcheck disable=SC2016 # the same
    results ns "${words[@]}" '../`touch ran`/1' 1 '../`touch ran`/2' 2 >a.json
    poolbench report a.json --out out
    drawn_text out/charts/wall-time.svg >drawn
    xmllint --html --xpath '//td/text()' out/report.html 2>/dev/null |
        sed -e 's/&lt;/</g' -e 's/&gt;/>/g' -e 's/&amp;/\&/g' >cells
    for name in "${names[@]}"; do
        grep -Fx -- "$name" drawn
        grep -Fx -- "$name" cells
    done
    grep -Fx "$long" cells
    grep 'longlong.*….*long' drawn
    grep -F ",'=1+1," out/charts/wall-time.csv
    grep -F "| it's_a/pool\\<T\\> |" out/report.md
    [[ -z $(find . -name ran) && $(find . -name '*.svg' | grep -vc '^./out/charts/[a-z0-9-]*.svg') == 0 ]]
}

@test "a locale with decimal commas changes nothing" {
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 2>/dev/null || skip "the locales package is not installed"
    local german=(env LOCPATH="$PWD" LC_ALL=de_DE.UTF-8)
    [[ $("${german[@]}" locale decimal_point) == , ]]
    "${german[@]}" "$BUILD_DIR/poolbench" report "$FIXTURES/hyperfine-1.json" --out german
    LC_ALL=C "$BUILD_DIR/poolbench" report "$FIXTURES/hyperfine-1.json" --out plain
    diff -r german plain
}

@test "2,000 benchmarks are all in the table, and no chart is crowded" {
    jq -n '{context: {}, benchmarks: [range(2000) | {name: "BM_case\(.)", iterations: 1,
        time_unit: "ns", real_time: (. + 1)}]}' >a.json
    "$BUILD_DIR/poolbench" report a.json --out out >/dev/null
    [[ $(grep -c '^| BM_case' out/report.md) == 2000 ]]
    [[ $(cat out/charts/*.csv | grep -c BM_case) == 2000 ]]
    awk 'FNR > 41 { exit 1 }' out/charts/*.csv
}

@test "an empty, cut-off or foreign file is named, and nothing is written" {
    : >empty.json
    head -c 300 "$FIXTURES/google-benchmark.json" >cut.json
    echo '{"name": "a package"}' >foreign.json
    for file in empty.json cut.json foreign.json; do
        run -2 poolbench report "$FIXTURES/hyperfine-1.json" "$file" --out out
        output_has "$file:"
        run -2 poolbench figure "$file" --chart wall-time --out out/a.svg
        output_has "$file:"
    done
    [[ ! -e out ]]
}

@test "rates have their units, and a counter that is always zero gets no chart" {
    results ns a 10 | jq '.benchmarks[] += {bytes_per_second: 3145728, items_per_second: 5000, allocs: 0}' >a.json
    poolbench report a.json --out out
    grep -F '| a | 3.00 MiB/s | 5,000/s | 0 |' out/report.md
    grep -Fx ',a,,3145728,,,bytes/s,' out/charts/bytes-per-second.csv
    [[ ! -e out/charts/allocs.svg ]]
}

@test "several files get a ratio chart, and each keeps its colour where another is missing" {
    results ns a/1 10 a/2 20 b 8 >one.json
    results ns a/1 20 a/2 60 b 2 c/1 5 c/2 6 >two.json
    poolbench report one.json two.json --out out
    grep -Fx ',a/2,two,3,,,ratio,' out/charts/ratio.csv
    last_colour() {
        grep -o 'lc rgb themed([^)]*)' "out/charts/$1.gp" | sed -n "$2p"
    }
    [[ $(last_colour wall-time-a 1) != "$(last_colour wall-time-a 2)" ]]
    for chart in "wall-time-c 1" "wall-time 2" "ratio 2"; do
        [[ $(last_colour "${chart% *}" "${chart#* }") == "$(last_colour wall-time-a 2)" ]]
    done
}
