#!/usr/bin/env bats
load ../../bench/tests/common

SMALL=(--quick --scenario blaster --strategy queue --set frames=60 --time-limit 0.05)

# With no environment, as under cron. Naming the program keeps the job from building the checkout.
nightly() {
    env -i POOLBENCH="$BUILD_DIR/poolbench" XDG_CACHE_HOME="$XDG_CACHE_HOME" \
        "$ROOT/scripts/nightly" "$@"
}

records() {
    find "my store/runs" -name '*.json' | wc -l
}

@test "the first night succeeds and says so; two jobs at once then lose nothing" {
    run -0 nightly --store "my store" "${SMALL[@]}"
    output_has "first run"
    grep -q '<h1 class="good">.*PASSED' "my store/report/index.html"
    grep -q blaster "my store/report/summary.md"
    xmllint --noout "my store/report/junit.xml"
    while read -r link; do
        [[ -s "my store/report/$link" ]]
    done < <(grep -oP 'href="\K[^"]+' "my store/report/index.html")

    nightly --store "my store" "${SMALL[@]}" &
    local other=$!
    nightly --store "my store" "${SMALL[@]}"
    wait "$other"
    [[ $(records) == 3 ]]
    json_holds "my store/report/history/history.json" '(.runs | length) == 3 and .skipped == []'
    [[ $(ls -A "my store") == $'report\nruns' ]]
}

@test "a night in shards is merged and judged, and one more allocation fails it" {
    for shard in 1 2; do
        nightly --shard "$shard/2" --out "part$shard" "${SMALL[@]}" --sweep seed=1,2
    done
    run -3 nightly --store "my store" --merge part1
    output_has "shard 2/2" "nothing was recorded"
    [[ $(records) == 0 ]]

    "$BUILD_DIR/poolbench" merge part1 part2 --out before
    jq '.date = "2020-01-01T00:00:00Z" | .cases[1].play_allocations -= 1' before/summary.json \
        >"my store/runs/before.json"
    run -1 nightly --store "my store" --merge part1 part2
    output_has "allocations in play rose"
    [[ $(records) == 2 ]]
    grep -q '<h1 class="bad"><a href="history/report.html">FAILED' "my store/report/index.html"

    run -0 nightly --store "my store" --merge part1 part2
    grep -q '<h1 class="faint">.*still stands' "my store/report/index.html"
    run -3 nightly --store "my store" --merge part1
    grep -q '<h1 class="faint">COULD NOT TELL' "my store/report/index.html"
}

@test "bad usage records nothing, and another's folder is left alone" {
    run -2 nightly --store "my store" --scenario blastre
    output_has "did you mean 'blaster'"
    run -2 nightly --store "my store" --tolerance lots
    run -2 nightly --shard 1/2
    [[ $(records) == 0 ]]
    mkdir "my store/report"
    run -2 nightly --store "my store" "${SMALL[@]}"
    output_has "was not written by this job"
}

@test "--gate fails the night on which a commit makes the pool allocate more, and remembers it" {
    local gated=(--store "my store" --gate --pool game/pool.h --strategy none "${SMALL[@]:0:3}"
        --set frames=60 --time-limit 0.3 --tolerance 100%)
    commit() {
        git -C game add pool.h
        git -C game -c user.name=test -c user.email=test@example.invalid commit -qm "$1"
    }
    git init -q game
    cp "$ROOT/bench/tests/fixtures/bare-pool.h" game/pool.h
    commit first
    run -0 nightly "${gated[@]}"
    output_has "nothing to gate against"

    sed -i 's/return aligned_alloc/void *volatile extra = malloc(1); free(extra); &/' game/pool.h
    commit second
    run -1 nightly "${gated[@]}"
    json_holds "my store/report/gate/comparison.json" '.status == 1'
    grep -q "poolbench gate" "my store/report/summary.md"
    [[ $(<"my store/runs/last-gated-commit") == "$(git -C game rev-parse HEAD)" ]]
    grep -q '<h1 class="bad"><a href="gate/report.html">FAILED' "my store/report/index.html"
    [[ $(head -1 "my store/report/summary.md") == "# FAILED"* ]]

    run -0 nightly "${gated[@]}"
    grep -q '<h1 class="faint"><a href="last-good/report.html">.*has not passed' "my store/report/index.html"

    cp "$ROOT/bench/tests/fixtures/bare-pool.h" game/pool.h
    commit third
    run -0 nightly "${gated[@]}"
    grep -q '<h1 class="good">' "my store/report/index.html"
}
