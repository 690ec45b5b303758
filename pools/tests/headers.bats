#!/usr/bin/env bats
# The headers and the manual's examples, as a compiler and a game see them.
load ../../bench/tests/common

WARNINGS=(-Wall -Wextra -Wshadow -Werror)

C_COMPILERS=("gcc -std=c11" "clang -std=c11")
CXX_COMPILERS=("g++ -x c++ -std=c++17" "clang++ -x c++ -std=c++17")

# example PAGE N: the page's Nth block of C or C++.
example() {
    awk -v wanted="$2" '/^```/ { inside = /^```(c|cpp)$/ && ++count == wanted; next } inside' "$ROOT/pools/$1"
}

# example_runs PAGE N COMPILER...: with each, it prints what the page says.
example_runs() {
    example "$1" "$2" >example.c
    local compiler
    for compiler in "${@:3}"; do
        $compiler "${WARNINGS[@]}" -Wpedantic -I "$ROOT/pools" -pthread example.c -o example
        run -0 ./example
        grep -qF "It prints \`$output\`." "$ROOT/pools/$1"
    done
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

@test "a checked build stops a double release in the manual's game" {
    write_game
    example README.md 1 | sed 's/queue\.h/template.h/; /strategy_release/p' >twice.c
    gcc -DPOOL_CHECKED twice.c -o twice
    run ! ./twice
    [[ $output == "pool misuse: double release: shot" ]]
    grep -qF "$output" "$ROOT/pools/README.md"
}

@test "the manual's programs print what it says, under gcc and clang, as C and as C++" {
    local page
    for page in README.md slab.md packed.md shared.md; do
        example_runs "$page" 1 "${C_COMPILERS[@]}" "${CXX_COMPILERS[@]}"
    done
    example_runs slab.md 4 "${CXX_COMPILERS[0]}" "${CXX_COMPILERS[1]} -fno-exceptions"
}

@test "the manual's fragments compile" {
    {
        echo '#include "slab.h"'
        echo 'typedef struct { float x, y; } Shot; Slab shots;'
        echo "void walk(void) { $(example slab.md 2)"$'\n}'
        echo "void aim(void) { $(example slab.md 3)"$'\n}'
    } >fragments.c
    grep -q slab_iterate fragments.c
    grep -q slab_handles_init fragments.c
    local compiler
    for compiler in "${C_COMPILERS[@]}" "${CXX_COMPILERS[@]}"; do
        $compiler "${WARNINGS[@]}" -Wpedantic -I "$ROOT/pools" -fsyntax-only fragments.c
    done
}

@test "slab.h, packed.h and shared.h need nothing beside them, and build together without warnings" {
    cp "$ROOT"/pools/{slab,packed,shared}.h .
    printf '#include "%s"\n' slab.h packed.h shared.h >user.c
    local compiler options
    for compiler in "${C_COMPILERS[@]}" "g++ -x c++ -std=c++11" "clang++ -x c++ -std=c++20"; do
        for options in "" "-DPOOL_CHECKED -DSLAB_HUGE_PAGES -D_DEFAULT_SOURCE"; do
            # shellcheck disable=SC2086 # each holds several words
            $compiler $options "${WARNINGS[@]}" -Wpedantic -Wconversion -O2 -c user.c
        done
    done
}

@test "the manual's programs for slab.h, packed.h and shared.h build for Windows, with MinGW" {
    local compiler=x86_64-w64-mingw32-gcc-posix page options
    needs "$compiler"
    for page in slab.md packed.md shared.md; do
        example "$page" 1 >example.c
        for options in -O2 "-DPOOL_CHECKED -DSLAB_HUGE_PAGES"; do
            # shellcheck disable=SC2086 # it holds several words
            $compiler -std=c11 $options "${WARNINGS[@]}" -Wpedantic -Wconversion -I "$ROOT/pools" \
                -pthread example.c -o example.exe
        done
    done
}

@test "slab.hpp takes no more instructions than the C calls" {
    cat >both.cpp <<'END'
#include "slab.hpp"
struct Shot { float x, y; };
extern "C" {
Shot *c_create(Slab *slab, float x) {
    Shot *shot = static_cast<Shot *>(slab_acquire(slab));
    if (shot) *shot = {x, x};
    return shot;
}
void c_destroy(Slab *slab, Shot *shot) { if (shot) slab_release(slab, shot); }
Shot *cxx_create(poolbench::SlabPool<Shot> *pool, float x) { return pool->create(x, x); }
void cxx_destroy(poolbench::SlabPool<Shot> *pool, Shot *shot) { pool->destroy(shot); }
}
END
    g++ -std=c++17 -O2 -fno-ipa-icf -I "$ROOT/pools" -S both.cpp
    instructions() {
        sed -n "/^$1:/,/cfi_endproc/p" both.s | grep -cP '^\t[a-z]'
    }
    (($(instructions cxx_create) > 0 && $(instructions cxx_create) <= $(instructions c_create)))
    (($(instructions cxx_destroy) > 0 && $(instructions cxx_destroy) <= $(instructions c_destroy)))
}
