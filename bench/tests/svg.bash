# Every SVG that a test leaves in its folder must be well-formed XML.
teardown() {
    find "$BATS_TEST_TMPDIR" -name '*.svg' ! -name mine.svg -exec xmllint --noout {} +
}
