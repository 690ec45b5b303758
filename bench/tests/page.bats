#!/usr/bin/env bats
# The page of a real run, in Chromium.
load common
draw_charts

@test "the page works in Chromium" {
    needs chromium
    "$BUILD_DIR/poolbench" run --quick --scenario blaster,waves --strategy list,queue,slab \
        --set frames=1200 --time-limit 1 --out . >/dev/null
    jq -n '{benchmarks: [("n=" + ("1,000", "10", "10,000", "2.5", "2.25")),
        ("t=" + ("4.00 ms", "900 ns", "31 µs")) | {name: ., real_time: 1}]}' >a.json
    poolbench report a.json --out points >/dev/null
    cp "$ROOT"/bench/tests/page_driver.{html,js} .
    # Chromium's sandbox does not start as root. No name resolves, so nothing is fetched.
    HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu \
        --disable-background-networking --disable-component-update --no-proxy-server \
        --host-resolver-rules='MAP * ~NOTFOUND' --allow-file-access-from-files \
        --user-data-dir="$PWD/profile" --enable-logging=stderr "file://$PWD/page_driver.html" >log 2>&1 3>&- &
    until grep -q 'all checked' log || ! kill -0 $!; do
        sleep 0.2
    done
    kill $!
    wait $! || true
    run -0 grep -oE '"(passed|FAILED): [^"]*|Uncaught.*' log
    [[ $output != *FAILED* && $output != *Uncaught* &&
        ${#lines[@]} == $(grep -cE '^    "[^"]+": ' page_driver.js) ]]
}

@test "the page of every runtime and study is at most 3 MB" {
    "$BUILD_DIR/poolbench" report "$ROOT/results/reference" --out all >/dev/null
    (($(stat -c %s all/report.html) <= 3000000))
}
