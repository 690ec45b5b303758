#!/usr/bin/env bats
# The page of a real run, in Chromium.
load common
draw_charts

@test "the page works in Chromium" {
    command -v chromium >/dev/null || skip "chromium is not installed"
    "$BUILD_DIR/poolbench" run --quick --scenario blaster,waves --strategy list,queue,slab \
        --set frames=1200 --time-limit 1 --out . >/dev/null
    jq -n '{benchmarks: ["1,000", "10", "10,000", "2.5", "2.25" | {name: "n=\(.)", real_time: 1}]}' >a.json
    poolbench report a.json --out points >/dev/null
    cp "$ROOT/bench/tests/page_driver.html" .
    # Chromium's sandbox does not start as root. No name resolves, so nothing is fetched.
    HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu \
        --disable-background-networking --disable-component-update --no-proxy-server \
        --host-resolver-rules='MAP * ~NOTFOUND' --allow-file-access-from-files \
        --user-data-dir="$PWD/profile" --virtual-time-budget=600000 --dump-dom page_driver.html >dom 2>log
    run -0 grep -E '^(passed|FAILED): ' dom
    [[ $output != *FAILED* && ${#lines[@]} == $(grep -cE '^    "[^"]+": ' page_driver.html) ]]
}
