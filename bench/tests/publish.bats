#!/usr/bin/env bats
# figure, docs and the page, on one small real run.
load common
draw_charts

RUN=$BATS_FILE_TMPDIR/run
RESULTS=$ROOT/bench/tests/fixtures/results/google-benchmark.json
CLOSE='<!-- /poolbench -->'

setup_file() {
    "$BUILD_DIR/poolbench" run --quick --scenario blaster,waves --strategy queue,slab \
        --set frames=120 --time-limit 1 --out "$RUN" >/dev/null
}

# block MARKER...: an empty marked block for each.
block() {
    local marker
    for marker in "$@"; do
        printf '<!-- poolbench %s -->\n%s\n' "$marker" "$CLOSE"
    done
}

# refused WORDS...: docs exits 2 on page.md, says these words, and writes nothing.
refused() {
    cp page.md before
    run -2 poolbench docs "$RESULTS" page.md
    output_has "$@"
    cmp page.md before
    [[ ! -e figures ]]
}

@test "figure gives the same SVG twice, with its alt text and caption" {
    run -0 poolbench figure "$RUN" --chart ratios --out "new folder/a.svg"
    poolbench figure "$RUN/summary.json" --chart ratios --out b.svg
    cmp "new folder/a.svg" b.svg
    output_has "Alt text: $(xmllint --xpath 'string(//*[local-name()="desc"])' b.svg)" \
        "Caption: " "$(jq -r .machine.cpu "$RUN/summary.json")"
    poolbench figure "$RUN" --chart ratios --theme dark --out dark.svg
    grep -qi 'fill="#0d1117"' dark.svg
    run -1 grep -qi 'fill="#0d1117"' b.svg
}

@test "figure narrows, retitles and sizes" {
    # shellcheck disable=SC2016 # the backquotes must stay text
    local title='`touch ran` <b>&amp; "x_1^2" @a'
    poolbench figure "$RUN" --chart ratios --scenario waves --strategy slab --title "$title" \
        --size 640x360 --out a.svg
    [[ $(xmllint --xpath 'concat(/*/@width, "x", /*/@height)' a.svg) == 640x360 ]]
    run -0 drawn_text a.svg
    output_has "$title" slab
    [[ $output != *queue* && $output != *blaster* ]]
}

@test "figure writes PNG and PDF by the extension" {
    poolbench figure "$RESULTS" --chart wall-time-bm-fill-threads-2 --size 1200x300 --out a.PNG
    [[ $(od -An -j1 -N3 -c a.PNG | tr -d ' ') == PNG ]]
    [[ $(od -An -j16 -N8 -tu4 --endian=big a.PNG | xargs) == "1200 300" ]]
    poolbench figure "$RESULTS" --chart wall-time --out a.pdf
    [[ $(head -c 5 a.pdf) == %PDF- ]]
}

@test "a heatmap's cells are shaded, not solid" {
    poolbench figure "$RUN" --chart overview --out a.svg
    grep -Eq "<polygon .*fill-opacity *= *'0\.[1-8]" a.svg
}

@test "figure lists every chart of the report, and explains bad usage" {
    run -0 poolbench figure "$RUN" --list
    for chart in "$RUN"/charts/*.svg; do
        output_has " $(basename "$chart" .svg) "
    done
    run -2 poolbench figure "$RUN" --chart ratois --out a.svg
    output_has "did you mean 'ratios'"
    run -2 poolbench figure "$RUN" --chart ratios --strategy slap --out a.svg
    output_has "did you mean 'slab'"
    run -2 poolbench figure "$RUN" --chart ratios --out a.gif
    output_has "--out a.gif" ".svg, .png or .pdf"
    run -2 poolbench figure "$RUN" --chart ratios --size 10x10 --out a.svg
    output_has "--size 10x10"
    run -2 poolbench figure "$RESULTS" --chart wall-time --scenario waves --out a.svg
    output_has "by benchmark"
    [[ ! -e a.svg ]]
}

@test "docs fills each kind of block, and --check follows the run without gnuplot" {
    cp "$RESULTS" results.json
    block "chart wall-time title='Two words'" "table times first=1" "finding caution" >page.md
    cp page.md before
    run -1 poolbench docs results.json page.md --check
    output_has "page.md:3: table times is out of date" "figures/page-wall-time.svg is missing"
    cmp page.md before
    [[ ! -e figures ]]
    poolbench docs results.json page.md
    run -0 cat page.md
    output_has '<picture>' 'srcset="figures/page-wall-time-dark.svg"' "one after another"
    [[ $(grep -c '^|' page.md) == 3 ]]
    drawn_text figures/page-wall-time-dark.svg | grep -qx "Two words"
    env PATH=/nonexistent "$BUILD_DIR/poolbench" docs results.json page.md --check
    run -0 poolbench docs results.json page.md
    [[ $output != *Wrote* ]]
    sed -i 's/$/\r/' page.md figures/*
    poolbench docs results.json page.md --check
    sed -i 's/Two words/Edited/' figures/page-wall-time.svg
    run -1 poolbench docs results.json page.md --check
    output_has "figures/page-wall-time.svg is out of date"
    [[ $output != *dark.svg* ]]
    sed -i 's/"time_unit": "ns"/"time_unit": "ms"/' results.json
    run -1 poolbench docs results.json page.md --check
    output_has "figures/page-wall-time-dark.svg is out of date"
}

@test "docs keeps every byte outside the blocks, and a link and its permissions" {
    local head tail
    head=$'\xef\xbb\xbf<!-- PoolBench Finding caution -->\r\n'
    tail=$CLOSE$'\r\n\xe9 \t\n````md\r\n```\r\n<!-- poolbench nonsense -->\r\n````\r\n'
    tail+=$'- ~~~\n  <!-- poolbench chart -->\n  ~~~\nSee `<!-- poolbench table x -->`. '
    printf '%sold\r\n%s' "$head" "$tail" >real.md
    chmod 640 real.md
    ln -s real.md page.md
    poolbench docs "$RESULTS" page.md
    [[ -L page.md && $(stat -c %a real.md) == 640 ]]
    [[ $(<real.md) == "$head"$'\r\nThese benchmarks ran'*$'.\r\n\r\n'"$tail" ]]
}

@test "docs fills a block that is indented, quoted or in a list, and keeps it there" {
    local opening before after
    while IFS='|' read -r opening before after; do
        printf '%s\n' '> ```' '> code that ends with its quote' '' \
            "$opening<!-- poolbench finding caution -->" "${before}Old." "$before$CLOSE" >page.md
        run -1 poolbench docs "$RESULTS" page.md --check
        poolbench docs "$RESULTS" page.md
        poolbench docs "$RESULTS" page.md --check
        [[ $(tail -n +5 page.md) == "$after"$'\n'"${before}These benchmarks ran"*$'.\n'"$after"$'\n'"$before$CLOSE" ]]
    done <<'END'
    |    |
> |> |>
> 1. |>    |>
- |  |
END
}

@test "docs narrows each block by itself, and takes another run and image" {
    mkdir docs
    cp "$RESULTS" other.json
    block "chart ratios strategy=queue image=../art/one.svg" "chart ratios scenario=waves" \
        "table times run=../other.json" >docs/page.md
    poolbench docs "$RUN" docs/page.md
    [[ $(drawn_text art/one.svg) != *slab* ]]
    [[ $(drawn_text docs/figures/page-ratios.svg) == *slab* ]]
    grep -q BM_fill docs/page.md
}

@test "a renamed series keeps its colour, and the next block has its own names" {
    poolbench figure "$RUN" --chart ratios --out plain.svg
    run -0 poolbench figure "$RUN" --chart ratios --rename 'slab=Our pool' --rename queue=slab --out a.svg
    run -0 drawn_text a.svg
    output_has "Our pool" slab
    [[ $output != *queue* ]]
    diff <(grep -o 'rgb([^)]*)' plain.svg | sort -u) <(grep -o 'rgb([^)]*)' a.svg | sort -u)
    block "table times rename='x_mean=The first'" "table times" >page.md
    poolbench docs "$RESULTS" page.md
    [[ $(grep -c '^| The first ' page.md) == 1 && $(grep -c '^| x_mean ' page.md) == 1 ]]
}

@test "docs keeps figures within a sentence current" {
    local fast='<!-- poolbench value times row=x_mean column=Median -->'
    local slow='<!-- poolbench value times row=summed column=median -->'
    echo "It takes ${fast}old$CLOSE, not $slow$CLOSE. Write \`$slow\`." >page.md
    run -1 poolbench docs "$RESULTS" page.md --check
    poolbench docs "$RESULTS" page.md
    [[ $(<page.md) == "It takes ${fast}14 ns$CLOSE, not ${slow}2.00 µs$CLOSE. Write \`$slow\`." ]]
    poolbench docs "$RESULTS" page.md --check
    block "'value' times row=x_mean column=median" >page.md
    poolbench docs "$RESULTS" page.md
    poolbench docs "$RESULTS" page.md --check
}

@test "docs refuses a bad marker by file and line, and writes nothing" {
    { block "chart wall-time" && echo '<!-- poolbench table times -->'; } >page.md
    refused "page.md:3" "not closed"
    { printf '<!-- poolbench table times -->\nMy own words.\n' && block "table files"; } >page.md
    refused "page.md:1" "not closed before the next, on line 3"
    echo "$CLOSE" >page.md
    refused "page.md:1" "no opening"
    block "chart wall-time" "tabel times" >page.md
    refused "page.md:3" "did you mean 'table'"
    block "chart wall-time" "table time" >page.md
    refused "page.md:3" "did you mean 'times'"
    block "chart wall-time titel=x" >page.md
    refused "page.md:1" "did you mean 'title'"
    block 'chart wall-time title="x' >page.md
    refused "page.md:1" "quote"
    block "table times first=0" >page.md
    refused "page.md:1" "first=0"
    block "chart wall-time image=a" "chart wall-time image=a" >page.md
    refused "page.md:3" "a.svg"
    block "chart wall-time image=a" "chart wall-time image=./a" >page.md
    refused "page.md:3" "a.svg"
    echo '<svg/>' >logo.svg
    block "chart wall-time image=logo.svg" >page.md
    refused "page.md:1" "logo.svg" "would be lost"
    echo "It takes <!-- poolbench value times row=x_mean column=median -->1 ns" >page.md
    refused "page.md:1" "on the same line"
    echo "It takes <!-- poolbench value times row=x_mean column=medain -->$CLOSE" >page.md
    refused "page.md:1" "did you mean 'median'"
    echo "It takes <!-- poolbench value times column=median -->$CLOSE" >page.md
    refused "page.md:1" "7 rows"
    block "table times rename=nothing=x" >page.md
    refused "page.md:1" "nothing named 'nothing'"
    block "table times" | iconv -t UTF-16 >page.md
    refused "UTF-16"
    { block "table times" && echo "See $(block "table files")"; } >page.md
    refused "page.md:3" "starts its line"
    { block "table times" && echo '```' && block "table files"; } >page.md
    refused "page.md:4" "never closed"
    echo "Nothing here." >page.md
    refused "no marked block"
}

@test "docs without gnuplot exits 3 and changes nothing" {
    block "table times" "chart wall-time" | tee before >page.md
    run -3 env PATH=/nonexistent "$BUILD_DIR/poolbench" docs "$RESULTS" page.md
    output_has gnuplot
    cmp page.md before
}
