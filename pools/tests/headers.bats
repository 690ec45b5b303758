#!/usr/bin/env bats
# The headers and the manual's examples, as a compiler and a game see them.
load ../../bench/tests/common

WARNINGS=(-Wall -Wextra -Wshadow -Werror)

# example PAGE N: the page's Nth block of C.
example() {
    awk -v wanted="$2" '/^```/ { inside = /^```c$/ && ++count == wanted; next } inside' "$ROOT/pools/$1"
}

# A game that uses every call, and the copy of pools/ that it was given.
write_game() {
    cp -r "$ROOT/pools/contract" "$ROOT"/pools/*.h .
    cat >game.c <<'END'
#include POOL
void play(const ObjectKind *kind);
void play(const ObjectKind *kind) {
    Strategy pool;
    if (strategy_init(&pool, kind, 1, NULL) && strategy_prewarm(&pool, kind, 1)) {
        strategy_release(&pool, kind, strategy_acquire(&pool, kind));
        strategy_end_frame(&pool);
        strategy_trim(&pool);
        strategy_destroy(&pool);
    }
}
END
}

@test "each strategy builds in a game with only the contract beside it, as C and as C++" {
    write_game
    local header compiler
    for header in *.h; do
        [[ $header != slab* && $header != packed.h && $header != shared.h ]] || continue
        [[ $header != gc* ]] || gcc -E - <<<"#include <gc/gc.h>" &>/dev/null || continue
        for compiler in "gcc -std=c11" "clang -std=c11 -DPOOL_CHECKED" "g++ -x c++ -std=c++17 -DPOOL_CHECKED"; do
            $compiler "${WARNINGS[@]}" -Wpedantic -DPOOL="\"$header\"" -fsyntax-only game.c
        done
    done
}

@test "checks compile to nothing when off, even unoptimised and under AddressSanitizer" {
    write_game
    printf '#include "slab-batch.h"\n#include "contract/select.h"\n' >adapted.h
    local header traces='pool_loans|pool_check|poison_memory_region|abort'
    for header in none.h queue.h backref.h dict-deferred.h template.h adapted.h; do
        gcc -fsanitize=address -DPOOL="\"$header\"" -c game.c
        run -0 nm game.o
        run -1 grep -E "$traces" <<<"$output"
    done
    gcc -fsanitize=address -DPOOL='"queue.h"' -DPOOL_CHECKED -c game.c
    run -0 nm game.o
    output_has pool_loans pool_check poison_memory_region abort
}

@test "the manual's game runs, and a checked build stops its double release" {
    write_game
    example README.md 1 >shots.c
    gcc -std=c11 "${WARNINGS[@]}" shots.c -o shots
    run -0 ./shots
    grep -qF "It prints \`$output\`." "$ROOT/pools/README.md"
    sed 's/queue\.h/template.h/; /strategy_release/p' shots.c >twice.c
    gcc -DPOOL_CHECKED twice.c -o twice
    run ! ./twice
    [[ $output == "pool misuse: double release: shot" ]]
    grep -qF "$output" "$ROOT/pools/README.md"
}

@test "the manual's own pool keeps the contract" {
    example README.md 2 >my-pool.h
    run -0 poolbench check --pool my-pool.h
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
    example slab.md 1 >example.c
    [[ $(wc -l <example.c) -eq 10 ]]
    "${CC:-gcc}" -std=c11 "${WARNINGS[@]}" -fsanitize=address,undefined example.c -o example
    run -0 ./example
    grep -qF "It prints \`$output\`." "$ROOT/pools/slab.md"
}
