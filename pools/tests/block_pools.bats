#!/usr/bin/env bats
# slab and the rivals, as a compiler and a game see them.
load ../../bench/tests/common

WARNINGS=(-Wall -Wextra -Wshadow -Werror)

# exercise HEADER [FLAG...]: the card says what the header needs.
exercise() {
    local header=$ROOT/pools/$1 compiler=("${CC:-gcc}" -std=gnu11) probe link
    [[ $header == *.h ]] || compiler=("${CXX:-g++}" -std=gnu++20 -x c++)
    probe=$(sed -n 's|^// probe: ||p' "$header")
    read -ra link < <(sed -n 's|^// link: ||p' "$header") || true
    [[ -z $probe ]] || "${compiler[@]}" -E - <<<"#include <$probe>" &>/dev/null ||
        skip "$probe is not installed"
    "${compiler[@]}" "${WARNINGS[@]}" -fsanitize=address,undefined -fno-sanitize-recover=all \
        -DPOOL_BLOCK_CONTRACT -include "$header" "$ROOT/pools/tests/block_pool_exercise.c" \
        "${@:2}" "${link[@]}" -o exercise
    ./exercise
}

@test "slab serves every layout through the adapter, checked and on huge pages" {
    exercise slab.h -DPOOL_CHECKED -DSLAB_HUGE_PAGES
}

@test "freelist serves every layout" {
    exercise rivals/freelist.h
}

@test "boost serves every layout" {
    exercise rivals/boost.hpp
}

@test "foonathan serves every layout" {
    exercise rivals/foonathan.hpp
}

@test "pmr serves every layout" {
    exercise rivals/pmr.hpp
}

@test "colony serves every layout" {
    exercise rivals/colony.hpp
}

@test "slab.h alone builds without warnings under gcc and clang, as C and as C++" {
    cp "$ROOT/pools/slab.h" .
    echo '#include "slab.h"' >user.c
    local compiler options
    for compiler in "gcc -std=c11" "clang -std=c11" "g++ -x c++ -std=c++11" "clang++ -x c++ -std=c++20"; do
        for options in "" "-DSLAB_CHECKED -DSLAB_HUGE_PAGES -D_DEFAULT_SOURCE -DPOOL_BLOCK_CONTRACT"; do
            # shellcheck disable=SC2086 # each holds several words
            $compiler $options "${WARNINGS[@]}" -Wpedantic -Wconversion -O2 -c user.c
        done
    done
}

@test "the manual's example has ten lines, and prints what the manual says" {
    cp "$ROOT/pools/slab.h" .
    awk '/^```/ { if (inside) exit; inside = /^```c$/; next } inside' "$ROOT/pools/slab.md" >example.c
    [[ $(wc -l <example.c) -eq 10 ]]
    "${CC:-gcc}" -std=c11 "${WARNINGS[@]}" -fsanitize=address,undefined example.c -o example
    run -0 ./example
    grep -qF "It prints \`$output\`." "$ROOT/pools/slab.md"
}
