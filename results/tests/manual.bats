#!/usr/bin/env bats
# The manual is true: its figures are the reference run's, its links lead somewhere, and its
# commands work.
load ../../bench/tests/common

pages() {
    (cd "$ROOT" && find README.md bench pools scenarios scripts results/README.md -name '*.md')
}

@test "the README and the findings are up to date with the reference run" {
    poolbench docs "$ROOT/results/reference" "$ROOT/README.md" --check
    poolbench docs "$ROOT/results/reference" "$ROOT/results/README.md" --check
}

@test "every link in the manual leads to a file, and to a heading if it names one" {
    links=0
    while read -r page; do
        while IFS='#' read -r path anchor; do
            target=$ROOT/$(dirname "$page")/${path:-$(basename "$page")}
            echo "$page links to $path#$anchor"
            [[ -e $target ]]
            [[ -z $anchor ]] || sed -n 's/^#* //p' "$target" | tr -d "\`',:?+#" | tr 'A-Z ' 'a-z-' |
                grep -qxF "$anchor"
            links=$((links + 1))
        done < <(grep -oE '\]\([^):]+\)' "$ROOT/$page" | sed 's/^](//; s/)$//')
    done < <(pages)
    ((links > 20))
}

@test "every block of shell in the manual runs" {
    draw_charts
    mkdir -p bin checkout/build checkout/results
    ln -s "$BUILD_DIR/poolbench-sanitized" bin/poolbench
    ln -s "$ROOT"/{bench,pools,scenarios,scripts} checkout/
    ln -s "$ROOT/results/reference" checkout/results/
    while read -r page; do
        awk '/^```sh$/ { inside = 1; next } /^```/ { inside = 0 } inside' "$ROOT/$page"
    done < <(pages) >commands
    (($(grep -c poolbench commands) > 8))
    (cd checkout && PATH=$BATS_TEST_TMPDIR/bin:$PATH bash -euxo pipefail ../commands)
}

@test "every option that the manual gives to a command is one that it has" {
    while read -r _ command rest; do
        help=$(poolbench "$command" --help)
        while read -r flag; do
            echo "poolbench $command $flag"
            [[ $help == *"  $flag"[[:space:]]* ]]
        done < <(grep -oE '(^| )--[a-z-]+' <<<"${rest%%#*}")
    done < <(pages | sed "s|^|$ROOT/|" | xargs -d '\n' grep -hoE '^\$ (build/)?poolbench [a-z]+.*' |
        cut -c3- | sort -u)
}
