#!/usr/bin/env bats
# What --base-rev takes for the old side. The new pool makes one more allocation wherever it sees
# the new code, so these need no clock.
load common

commit_all() {
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message commit
}

setup() {
    git init --quiet "$BATS_TEST_TMPDIR/my game"
    cd "$BATS_TEST_TMPDIR/my game" || return
    mkdir src include
    cp "$BATS_TEST_DIRNAME/pools/costly.h" src/
    printf '#include <config.h>\n#include "costly.h"\n' >src/pool.h
    echo '#define COSTLY_NEVER' >include/config.h
    export COSTLY=allocates
}

gate() {
    run poolbench gate --base-rev HEAD --scenario blaster --quick --tolerance 200% "$@"
}

@test "links, flag files and submodules are those of the revision, and the repository is left alone" {
    git init --quiet ../library
    (cd ../library && echo '#define OLD_LIBRARY' >library.h && commit_all)
    git -c protocol.file.allow=always submodule --quiet add "$BATS_TEST_TMPDIR/library" vendor
    printf '%s\n' '#include <library.h>' '#if defined OLD_LIBRARY && defined OLD_FLAGS' \
        '#define COSTLY_NEVER' '#endif' >include/first
    : >include/second
    ln -sf first include/config.h
    echo '-I include -Ivendor -DOLD_FLAGS' >flags
    commit_all
    ln -sf second include/config.h
    echo '-I include -Ivendor' >flags
    (cd vendor && : >library.h && commit_all)
    before=$(find . -type f -exec cksum {} + | sort)
    gate --pool src/pool.h --cflags @flags
    [[ $status -eq 1 ]]
    output_has "play_allocations" "--base-rev $(git rev-parse --short=12 HEAD)"
    [[ $(find . -type f -exec cksum {} + | sort) == "$before" ]]
}

@test "a renamed pool is followed, and a generated header is named as shared" {
    echo include/ >.gitignore
    commit_all
    mv src/pool.h src/renamed.h
    gate --pool src/renamed.h --cflags -Iinclude
    [[ $status -eq 0 ]]
    output_has "blaster/renamed, time" "Shared by both sides" "include/config.h"
}

@test "pools of two repositories each go by their own revision" {
    cp -r . ../library
    commit_all
    (cd ../library && mv src/pool.h src/other.h && commit_all &&
        cp src/costly.h src/other.h)
    gate --pool src/pool.h --pool ../library/src/other.h --cflags "-Iinclude"
    [[ $status -eq 1 ]]
    output_has "blaster/other, " "--base-rev HEAD "
}

@test "a changed file that both sides share never passes" {
    commit_all
    : >include/config.h
    CPATH=$PWD/include gate --pool src/pool.h
    [[ $status -eq 3 ]]
    output_has "include/config.h, shared: it has changed"
}

@test "a new pool passes with a note, within its budgets" {
    commit_all
    cp src/costly.h src/new.h
    gate --pool src/new.h
    [[ $status -eq 0 ]]
    output_has "nothing to compare with: new"
    gate --pool src/new.h --budget play_allocations=0
    [[ $status -eq 1 ]]
}

@test "git's refusals, and an old side that does not build, are passed on" {
    mv include/config.h config.h
    echo '#error not yet' >include/config.h
    commit_all
    mv config.h include/
    gate --pool src/pool.h --cflags -Iinclude
    [[ $status -eq 2 ]]
    output_has "the old side, HEAD" "does not build" "not yet"
    GIT_TEST_ASSUME_DIFFERENT_OWNER=1 GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 \
        gate --pool src/pool.h
    [[ $status -eq 2 ]]
    output_has "dubious ownership"
    commit_all
    git clone --quiet --depth 1 "file://$PWD" ../shallow
    run -2 poolbench gate --pool ../shallow/src/pool.h --base-rev HEAD~1
    output_has "--base-rev HEAD~1: no such commit" "shallow clone"
}
