#!/usr/bin/env bats
# Nights of a team's own programs. A stand-in for `poolbench gate` reports the ratio of the file
# `cost` in two commits, so that no verdict depends on a clock; one test has the real gate.
load ../../bench/tests/common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >stand-in <<'END'
#!/usr/bin/env bash
[[ $1 == gate ]] || exec "$BUILD_DIR/poolbench" "$@"
echo "$*" >>../gates
mkdir "$5" && touch "$5"/{junit.xml,comparison.md,report.html}
jq -n --arg old "$3" --arg new "$(git rev-parse HEAD)" --argjson gates "$(wc -l <../gates)" \
    --argjson before "$(git show "$3:cost")" --argjson now "$(<cost)" '($now / $before) as $ratio
    | {format: 1, old: "old", new: "new", old_commit: $old, new_commit: $new, tolerance: 0.02,
       date: (1.8e9 + $gates | todate), status: (if $ratio > 1.025 then 1 else 0 end), outcome: "Done."}
    | .changes = [{case: "BM_a", measure: "time", unit: "ns", old: $before, new: $now, tolerance: 0.02,
       outcome: (if .status == 1 then "regressed" else "unchanged" end),
       ratio: {value: $ratio, low: ($ratio - 0.005), high: ($ratio + 0.005)}}]' >"$5/comparison.json"
exit "$(jq .status "$5/comparison.json")"
END
    chmod +x stand-in
    export POOLBENCH=$PWD/stand-in
    git init --quiet game
    cd game || return
}

commit_cost() {
    echo "$1" >cost
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message "cost $1"
}

nightly() {
    "$ROOT/scripts/nightly" --store ../store --gate "$@"
}

@test "ten nights that each add 1% fail once, and a later step fails its own night" {
    local statuses=''
    for cost in {100..110}; do
        commit_cost "$cost"
        run nightly --benchmark bench --bisect --tolerance 'BM_noisy=9%'
        statuses+=$status
    done
    [[ $statuses == 00010000000 ]]
    output_has "still stands" "BM_a gradually became 10% slower"
    grep -q 'weeks-ago/report.html' ../store/report/index.html
    [[ $(grep -c -- --bisect ../gates) == 10 && $(grep -c BM_noisy ../gates) == 20 ]]

    commit_cost 150
    run -1 nightly --benchmark bench
    run -0 nightly --benchmark bench
    output_has "no new commit"
    commit_cost 151
    run -0 nightly --benchmark bench
    [[ $(head -1 ../store/runs/recent-commits) == "$(git rev-parse HEAD~1)" ]]
}

@test "the real gate builds both sides, and its pages name both commits" {
    POOLBENCH=$BUILD_DIR/poolbench
    echo built >.gitignore
    local job=(--command 'grep -q 1 built' --build 'cp cost built' --quick --tolerance 200%)
    commit_cost 1
    run -0 nightly "${job[@]}"
    output_has "first night"
    commit_cost 2
    run -1 nightly "${job[@]}"
    grep -q "$(git rev-parse --short=12 HEAD~1).*$(git rev-parse --short=12 HEAD)" ../store/report/summary.md
    grep -q '<failure' ../store/report/junit.xml
    json_holds ../store/report/history/history.json '(.runs | length) == 2 and .alarms == 1'
    while read -r link; do
        [[ -s ../store/report/$link ]]
    done < <(grep -oP 'href="\K[^"]+' ../store/report/index.html)
}

@test "bad usage records nothing, and a store is kept to one kind of job" {
    commit_cost 1
    run -2 "$ROOT/scripts/nightly" --store ../store --benchmark bench
    output_has "--benchmark needs --gate"
    POOLBENCH=$BUILD_DIR/poolbench run -2 nightly --benchmark absent
    [[ -z $(ls ../store/runs) ]]
    nightly --benchmark bench
    run -2 nightly --scenario blaster
    output_has "another kind of job"
}
