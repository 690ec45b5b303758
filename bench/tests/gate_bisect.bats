#!/usr/bin/env bats
# --bisect, on regressions that need no clock: a command fails once its file no longer says "good".
load common

setup() {
    git init --quiet --initial-branch main "$BATS_TEST_TMPDIR/game"
    cd "$BATS_TEST_TMPDIR/game" || return
    git config user.name test
    git config user.email test@example.invalid
    echo good | tee first second >builds
    commit base
}

# commit TAG [FILE TEXT]
commit() {
    [[ -z ${2:-} ]] || echo "$3" >"$2"
    echo "$1" >name
    git add --all
    git commit --quiet --message "$1"
    git tag "$1"
}

bisect() {
    run -1 poolbench gate --base-rev "${1:-base}" --bisect --quick --time-limit 0.2 --tolerance 900% --out ../out \
        --build "cat name >>'$BATS_TEST_TMPDIR/built' && grep -q good builds" \
        --command 'grep -q good first' --command 'grep -q good second'
}

# blames N TAG: of the Nth regression.
blames() {
    json_holds ../out/comparison.json \
        "[.changes[] | select(.outcome == \"regressed\")][$1].first_bad_commit == \"$(git rev-parse "$2")\""
}

@test "each regression gets its own commit, past one that does not build, and nothing is built twice" {
    commit c1
    commit c2 first bad
    commit c3
    commit c4 builds broken
    commit c5 builds good
    commit c6 second bad
    commit c7
    commit c8
    local before
    before=$(find .git -type f -exec cksum {} + | sort)
    bisect
    blames 0 c2
    blames 1 c6
    output_has "The first bad commit is $(git rev-parse --short=12 c2)."
    grep -q "$(git rev-parse --short=12 c6)" ../out/comparison.md
    [[ -z $(sort ../built | uniq --repeated) ]]
    [[ $(find .git -type f -exec cksum {} + | sort) == "$before" ]]
}

@test "a commit inside a merged branch is found, with a skipped one that could be to blame" {
    git switch --quiet --create feature
    commit f1 builds broken
    echo good >builds
    commit f2 first bad
    commit f3
    git switch --quiet main
    git merge --quiet --no-ff --no-edit feature
    bisect
    blames 0 f2
    json_holds ../out/comparison.json "any(.changes[]; .skipped_commits == [\"$(git rev-parse f1)\"])"
}

@test "no commit is blamed for uncommitted work, or for lacking what the base has gained" {
    commit c1 first bad
    git switch --quiet --create feature
    commit f1
    git switch --quiet main
    commit mended first good
    git switch --quiet feature
    echo bad >second
    bisect mended
    json_holds ../out/comparison.json 'all(.changes[]; .first_bad_commit == null) and (.new_commit | endswith("-dirty"))'
    output_has "the base has moved on" "uncommitted work"
}

@test "a pool is checked and played as each commit had it" {
    cp "$BATS_TEST_DIRNAME/fixtures/bare-pool.h" pool.h
    commit first
    commit c1
    sed -i 's/pool->align, pool->size)/pool->align, pool->align)/' pool.h
    commit c2
    run -1 poolbench gate --pool pool.h --base-rev first --bisect --scenario blaster --set frames=60 \
        --quick --time-limit 0.3 --tolerance 900% --out ../out
    output_has "breaks the contract" "The first bad commit is $(git rev-parse --short=12 c2)."
}
