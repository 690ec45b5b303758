#!/usr/bin/env bats
# The gate of commands, and the proof that its sides are two programs. Where a test needs to know
# which code the old side ran, the old code fails, so no clock decides.
load common

commit_all() {
    git add --all
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message commit
}

# A repository whose `tool` says "old" and fails at HEAD, and works in the working tree.
repository() {
    git init --quiet "my game"
    cd "my game" || return
    echo built >.gitignore
    printf '#!/bin/sh\necho old >&2; exit 1\n' >tool
    chmod +x tool
    commit_all
    printf '#!/bin/sh\n' >tool
}

gate() {
    run poolbench gate --base-rev HEAD --time-limit 0.01 --tolerance 1000% "$@"
}

@test "the old side's variables and words name the old tree, as it builds and as it runs" {
    repository
    # shellcheck disable=SC2016 # the build's shell expands it
    WORKSPACE=$PWD gate --command ./built --build 'install "$WORKSPACE/tool" built'
    output_has "the old side fails" "status 1: old"
    gate --command ./built --build "install '$PWD/tool' built"
    output_has "the old side fails" "status 1: old"
    PATH=$PWD:$PATH gate --command 'sh -c tool'
    output_has "the old side fails" "status 1: old"
}

@test "an old side that reads a changed file of the working tree cannot pass" {
    repository
    echo "$PWD" >../place
    # shellcheck disable=SC2016 # the build's shell expands it
    PLACE=$BATS_TEST_TMPDIR/place gate --command ./built --build 'install "$(cat "$PLACE")/tool" built'
    [[ $status -eq 3 ]]
    output_has "tool, shared: it has changed"
    printf '#!/bin/sh\nexec "%s/built"\n' "$PWD" >../launcher
    gate --command "sh $BATS_TEST_TMPDIR/launcher" --build 'install tool built'
    [[ $status -eq 3 ]]
    output_has "built, shared: it has changed"
}

@test "a library or a file that the old build installs over the new one cannot pass" {
    repository
    echo 'int work(void) { return 0; }' >work.c
    echo 'int work(void); int main(void) { return work(); }' >main.c
    commit_all
    prefix=$BATS_TEST_TMPDIR
    gate --command ./built --build "${CC:-cc} -shared -fPIC work.c -o $prefix/libwork.so &&
        ${CC:-cc} main.c -L$prefix -lwork -Wl,-rpath,$prefix -o built"
    [[ $status -eq 3 ]]
    output_has "libwork.so, shared: the old side's build wrote it"
    PREFIX=$prefix gate --command "sh -c 'cat \$PREFIX/data'" --build "cp tool $prefix/data"
    [[ $status -eq 3 ]]
    output_has "data, shared: the old side's build wrote it"
}

@test "a side that does not build says so" {
    repository
    touch newer
    run -2 poolbench gate --command ./built --build "install tool built && cat newer" --base-rev HEAD
    output_has "the old side, HEAD" "does not build" "cat: newer: No such file"
    run -2 poolbench gate --command ./built --base-rev HEAD
    output_has "--build"
    run -2 poolbench gate --command "true 'open" --base-command true
    output_has "quote"
}

@test "what a pool in another language loads is the old revision's too" {
    needs luajit
    repository
    echo 'return require("ring")' >pool.lua
    echo 'error("the old ring")' >ring.lua
    commit_all
    cp "$ROOT/pools/lua/queue.lua" ring.lua
    gate --pool pool.lua --scenario blaster --quick
    output_has "the old side fails" "the old ring"
}

@test "the script that a Godot pool extends is the old revision's too" {
    needs godot3-server
    repository
    echo 'config_version=4' >project.godot
    printf '[gd_scene format=2]\n[node name="B" type="Node2D"]\n' >b.tscn
    printf 'extends "res://base.gd"\nfunc _init(s, p).(s, p):\n\tpass\n' >pool.gd
    echo 'not a script' >base.gd
    commit_all
    cp "$ROOT/pools/godot/queue.gd" base.gd
    gate --pool pool.gd --scene b.tscn --scenario blaster --quick --runtime godot
    output_has "the old side fails" "base.gd"
}

@test "the same program on both sides is named, is measured, and passes" {
    run -0 poolbench gate --command true --base-command true --time-limit 0.2 --tolerance 0.001% --out out
    output_has "Both sides are the same program"
    json_holds out/comparison.json '.changes[0] | .measure == "time" and .old > 0'
}

# bats test_tags=timing
@test "a wait in one run of three fails" {
    # shellcheck disable=SC2016 # the command's shell expands it
    echo 'echo >>"runs$1"; (($(wc -l <"runs$1") % 3)) || sleep "$1"' >tool
    run -1 poolbench gate --command 'bash tool 0.3' --base-command 'bash tool 0' --tolerance 100%
    output_has "wall time"
}

# bats test_tags=timing
@test "commands that cannot run twice at once take turns" {
    echo 'set -e; mkdir lock; for ((i = 0; i < 20000; ++i)); do :; done; rmdir lock' >tool
    run -0 poolbench gate --command 'bash tool' --base-command 'bash ./tool' --tolerance 100% --quick
    output_has "wall time"
}
