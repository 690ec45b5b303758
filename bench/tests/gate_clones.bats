#!/usr/bin/env bats
# --base-rev in clones that lack part of the old revision. The command works only if its file has
# the old text, so a gate that reports a failure of the new side has found the old side whole.
load common

commit_all() {
    git add --all
    git commit --quiet --message commit
}

# repository NAME: two commits, in which `data` goes from "old" to "new".
repository() {
    git init --quiet "$1"
    (
        cd "$1" || exit
        git config uploadpack.allowFilter true
        [[ $1 != lfs ]] || git lfs track data
        echo old >data && commit_all
        echo new >data && commit_all
    )
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export GIT_CONFIG_GLOBAL=$PWD/gitconfig GIT_CONFIG_NOSYSTEM=1
    git config --global user.name test
    git config --global user.email test@example.invalid
    git config --global protocol.file.allow always
    git config --global gc.autoDetach false
}

contents() {
    find "$BATS_TEST_TMPDIR/clone" \( -type f -exec cksum {} + \) -o -print | sort
}

# gate STATUS FILE: and nothing in the clone has changed.
gate() {
    local before
    before=$(contents)
    run "-$1" poolbench gate --command "grep -q old $2" --base-rev HEAD~1 --quick
    diff <(echo "$before") <(contents)
}

found_old_side() {
    gate 1 "$1"
    output_has "the new side fails"
}

# Runs the command that the message gives.
follow_advice() {
    local advice=${output#*run \`}
    eval "${advice%%\`*}"
}

@test "a partial clone's old files are fetched elsewhere, or it says how to fetch them" {
    repository origin
    git clone --quiet --filter=blob:none "file://$PWD/origin" clone
    cd clone
    found_old_side data
    mv ../origin ../away
    gate 2 data
    mv ../away ../origin
    follow_advice
    rm -rf ../origin
    found_old_side data
}

@test "so are files in LFS, and those that the clone has need no server" {
    git lfs install --skip-repo
    repository lfs
    git clone --quiet "file://$PWD/lfs" clone
    cd clone
    rm -r .git/hooks
    found_old_side data
    mv ../lfs ../away
    gate 2 data
    output_has "lfs fetch"
    mv ../away ../lfs
    follow_advice
    rm -rf ../lfs
    found_old_side data
}

@test "a shallow submodule that lacks the old commit says what to fetch" {
    repository library
    git init --quiet origin
    git -C origin submodule --quiet add "file://$PWD/library" "my vendor"
    (cd origin && git -C "my vendor" checkout --quiet HEAD~1 && commit_all &&
        git -C "my vendor" checkout --quiet - && commit_all)
    git clone --quiet --recurse-submodules --shallow-submodules "file://$PWD/origin" clone
    cd clone
    gate 2 "'my vendor/data'"
    output_has "my vendor lacks"
    follow_advice
    found_old_side "'my vendor/data'"
}

@test "a linked working tree is read through the repository that it shares" {
    repository clone
    git -C clone worktree add --quiet --detach ../a:tree
    cd a:tree
    found_old_side data
}
