# Loaded by every bats file. Each test runs in an empty folder of its own, with a cache shared by
# the whole suite. Files run side by side, but a test under `# bats test_tags=timing` runs alone.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD_DIR=$(cd "$ROOT" && cd "${BUILD:-build}" && pwd)
SHARED=$ROOT/../shared/data
export ROOT BUILD_DIR SHARED
export XDG_CACHE_HOME=$BATS_SUITE_TMPDIR/cache
# The sanitizers' own status, 1, would pass for a finding.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

# Drawing is half the cost of a small run, so charts are blank until a test, or the top of its file,
# calls draw_charts.
BLANK_CHARTS=$ROOT/bench/tests/blank
PATH=$BLANK_CHARTS:$PATH

draw_charts() {
    PATH=${PATH//"$BLANK_CHARTS:"/}
}

# needs PROGRAM...: skips a test that lacks one, but in CI lets it fail.
needs() {
    local program
    for program in "$@"; do
        if [[ $program == godot4 ]]; then
            "$ROOT/scenarios/players/godot4/godot" version
        else
            command -v "$program"
        fi &>/dev/null || [[ -n ${CI:-} ]] || skip "$program is not installed"
    done
}

# For the top of a file: bats 1.8 fails a skip in setup_file.
NEEDS=()
all_tests_need() {
    NEEDS=("$@")
}

setup() {
    needs "${NEEDS[@]}"
    cd "$BATS_TEST_TMPDIR" || return
}

# Every SVG that a test leaves behind must be well-formed XML.
parse_svgs_in() {
    find "$1" -name '*.svg' -type f -print0 | xargs -0 -r xmllint --noout
}

teardown() {
    parse_svgs_in "$BATS_TEST_TMPDIR"
}

teardown_file() {
    parse_svgs_in "$BATS_FILE_TMPDIR"
}

poolbench() {
    "$BUILD_DIR/poolbench-sanitized" "$@"
}

needs_shared_data() {
    [[ -d $SHARED ]] || skip "the reference data is not beside the checkout"
}

# After `run`: every argument appears in the output.
output_has() {
    local wanted
    for wanted in "$@"; do
        # shellcheck disable=SC2154 # bats sets it
        [[ $output == *"$wanted"* ]] || {
            echo "missing from the output: $wanted"
            return 1
        }
    done
}

# json_holds FILE FILTER: the jq filter is true of the file.
json_holds() {
    jq --exit-status "$2" "$1" >/dev/null || {
        echo "not true of $1: $2"
        return 1
    }
}

# drawn_text SVG: each piece of text in the picture, on a line of its own.
drawn_text() {
    xmllint --xpath '//*[local-name()="text"]//text()' "$1" |
        sed -e 's/&lt;/</g' -e 's/&gt;/>/g' -e 's/&amp;/\&/g'
}
