#!/usr/bin/env bats
# One install, made from the tarball of `make dist`, whose unpacked tree is then removed.
load ../../bench/tests/common

PREFIX="$BATS_FILE_TMPDIR/my prefix"
BUILT=(poolbench lib/libworker.a lib/libcounter.so)

unpack() {
    mkdir tree
    tar --extract --file "$BATS_FILE_TMPDIR"/poolbench-*.tar.gz --directory tree --strip-components 1
    mkdir -p tree/build/lib
    for file in "${BUILT[@]}"; do
        cp "$BUILD_DIR/$file" "tree/build/$file"
    done
}

# The programs are borrowed from this build, to save a minute.
make_in_tree() {
    MAKEFLAGS='' make --silent -C tree BUILD=build "${BUILT[@]/#/--old-file=build/}" "$@"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    MAKEFLAGS='' make --silent -C "$ROOT" dist BUILD="$(realpath --relative-to="$ROOT" .)"
    unpack
    make_in_tree install PREFIX="$PREFIX"
    rm -r tree
}

commands() {
    "$PREFIX/bin/poolbench" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'
}

# completed WORD...: what bash offers for the last word.
completed() {
    # shellcheck source=../install/completion.bash
    source "$PREFIX/share/bash-completion/completions/poolbench"
    COMP_WORDS=("$PREFIX/bin/poolbench" "$@")
    COMP_CWORD=$#
    _poolbench "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo " ${COMPREPLY[*]} "
}

@test "the install measures a user's pool and a study, writing only to --out and the cache" {
    draw_charts
    run -1 grep -rqF "$ROOT/" "$PREFIX"
    mkdir home temporary
    cp "$ROOT/bench/tests/fixtures/bare-pool.h" mine.h
    printf '[study]\nquestion = Why?\n[part]\nscenario = blaster\nset = frames=60\nchart = ratio\n' \
        >own.ini
    touch before
    env -u XDG_CACHE_HOME HOME="$PWD/home" TMPDIR="$PWD/temporary" "$PREFIX/bin/poolbench" run \
        --quick --study own.ini --strategy none --pool mine.h --time-limit 0.05 --out out
    json_holds out/summary.json '.complete and any(.cases[]; .strategy == "mine" and .ratio.value > 0)'
    grep -q '<svg' out/report.html
    [[ -d home/.cache/poolbench ]]
    run -0 find . "$PREFIX" -mindepth 1 \( -path ./out -o -path ./home/.cache/poolbench \) -prune \
        -o ! -type d -newer before -print
    [[ -z $output ]]
}

@test "the install knows the same scenarios, strategies and studies as the checkout" {
    diff <("$BUILD_DIR/poolbench" list) <("$PREFIX/bin/poolbench" list)
    "$PREFIX/share/poolbench/scripts/nightly" --help
}

@test "pkg-config finds the pools, and each compiles as installed" {
    flags=$(PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --cflags poolbench)
    printf '#include <slab.h>\n#include <poolbench/queue.h>\n' >game.c
    xargs "${CC:-cc}" -fsyntax-only game.c <<<"$flags"
    [[ "poolbench $(PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --modversion poolbench)" == \
        "$("$PREFIX/bin/poolbench" --version)" ]]
}

@test "the man page and the completion cover every command and option" {
    MANWIDTH=200 LC_ALL=C.UTF-8 man --warnings -l "$PREFIX/share/man/man1/poolbench.1" >page 2>warnings
    [[ ! -s warnings && $(commands | wc -l) -ge 10 ]]
    for command in $(commands); do
        grep -q "poolbench $command" page
        [[ $(completed "") == *" $command "* ]]
        offered=$(completed "$command" --)
        for option in $("$PREFIX/bin/poolbench" "$command" --help | grep -oP '^  \K--[a-z-]+'); do
            [[ $offered == *" $option "* ]]
            grep -qe "$option" page
        done
    done
    [[ $(completed run --strategy queue,sl) == *" queue,slab "* ]]
    [[ $(completed run --scenario bu) == " bullet-hell " ]]
    [[ $(completed export --format j) == " junit " ]]
}

@test "DESTDIR stages an install, and uninstall removes that and nothing else" {
    unpack
    mkdir -p "my stage/opt/x/bin"
    touch "my stage/opt/x/bin/other"
    make_in_tree install DESTDIR="$PWD/my stage" PREFIX=/opt/x
    grep -qx prefix=/opt/x "my stage/opt/x/lib/pkgconfig/poolbench.pc"
    "my stage/opt/x/bin/poolbench" list >/dev/null
    make_in_tree uninstall DESTDIR="$PWD/my stage" PREFIX=/opt/x
    [[ $(find "my stage" ! -type d -o -name poolbench) == "my stage/opt/x/bin/other" ]]
}
