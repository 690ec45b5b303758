#!/usr/bin/env bats
# Who takes part in a run: the user's pools and allocators, absent rivals, and the misuse table.
load common

BRIEFLY=(--quick --time-limit 0.05 --scenario blaster --set frames=60)

verdict_of() {
    jq -r --arg name "$2" '.cases[] | select(.strategy == $name).verdict' "$1/summary.json"
}

@test "run takes a pool with its flags and a taken name, and sees a change to what it includes" {
    mkdir -p "my game/inc lude"
    cd "my game"
    echo 'void *obtain(size_t align, size_t size);
          #define GIVE_BACK free' >"inc lude/heap.h"
    printf '#include <stdlib.h>\nvoid *obtain(size_t a, size_t s) { return aligned_alloc(a, s); }\n' |
        "${CC:-gcc}" -c -x c - -o heap.o
    ar rcs "inc lude/libheap.a" heap.o
    cat >queue.h <<'END'
#include <stdlib.h>
#include "heap.h"
typedef struct { size_t size, align; } BlockPool;
static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    *pool = (BlockPool){(size + align - 1) / align * align, align};
    return true;
}
static inline void *block_pool_acquire(BlockPool *pool) { return obtain(pool->align, pool->size); }
static inline void block_pool_release(BlockPool *pool, void *block) { GIVE_BACK(block); }
static inline void block_pool_destroy(BlockPool *pool) {}
END
    local mine=(run "${BRIEFLY[@]}" --strategy queue --pool queue.h --cflags "-I'inc lude'")
    run -2 poolbench "${mine[@]}"
    output_has "obtain" "--ldflags"
    mine+=(--ldflags "-L'inc lude' -lheap")
    run -0 poolbench "${mine[@]}" --out sound
    json_holds sound/summary.json '[.cases[].strategy] == ["none", "queue", "user:queue"] and
        ([.cases[].digest] | unique | length == 1)'

    sed -i 's/GIVE_BACK free/GIVE_BACK (void)/' "inc lude/heap.h"
    run -1 poolbench "${mine[@]}" --out leaky
    output_has "user:queue" "leak"
    [[ $(verdict_of leaky user:queue) == failed ]]
    json_holds leaky/summary.json '.cases[1] | .strategy == "queue" and .ratio.value > 0'
}

@test "a full pool is reported as full, with what the game needs" {
    local games=(run --quick --time-limit 0.05 --strategy none --scenario blaster --set frames=60
        --sweep "blasters=1,40" --pool "$BATS_TEST_DIRNAME/pools/seeded.h")
    SEEDED=undeclared run -1 poolbench "${games[@]}" --out undeclared
    local needed
    needed=$(jq '[.cases[].peak_live] | max' undeclared/summary.json)
    json_holds undeclared/summary.json '.complete and [.cases[] | select(.strategy == "seeded").verdict == "failed"] == [false, true]'
    tr -d , <undeclared/summary.json | grep -qE "full at 64; this game needs $needed .*BLOCK_POOL_CAPACITY 64"
    SEEDED=fine-fixed run -0 poolbench "${games[@]}" --out declared
    json_holds declared/summary.json '[.cases[].strategy] == ["none", "seeded", "none"]'
    tr -d , <declared/report.md | grep -qE "full at 64 blocks.* needs $needed"
}

@test "a declared capacity counts even for a size that there was no time to check" {
    printf '#include <unistd.h>\n#define BLOCK_POOL_CAPACITY 50\n' >slow.h
    sed 's/return true/return !getenv("POOLBENCH_SHEET") || !sleep(2)/' \
        "$BATS_TEST_DIRNAME/fixtures/bare-pool.h" >>slow.h
    printf '[workload]\nseconds = 1\n' >game.ini
    # The first kind is checked last.
    printf '[many]\nsize = 80\nrate = 400\nlifetime = 1\n' >>game.ini
    printf '[k%s]\nsize = %s\nrate = 5\nlifetime = 1\n' {16,24,32,40,48,56,64,72}{,} >>game.ini
    run -0 poolbench run --quick --time-limit 0.05 --strategy none,queue --workload game.ini \
        --pool slow.h --out run
    grep -q "full at 50 blocks" run/report.md
}

@test "run checks a pool at the alignment that its game asks for" {
    local align expected
    for align in 8 1024; do
        printf '[workload]\nseconds = 1\n[a]\nsize = 72\nalign = %s\nrate = 400\nlifetime = 1\n' $align >game.ini
        expected=$((align > 128))
        SEEDED=large-alignment run -$expected poolbench run --quick --time-limit 0.05 --strategy none \
            --workload game.ini --pool "$BATS_TEST_DIRNAME/pools/seeded.h" --out "run$align"
    done
    grep -q "not aligned to 1024" run1024/summary.json
}

@test "run takes an allocator, and refuses a file that is not one" {
    cat >allocator.c <<'END'
#include <stddef.h>
void *__libc_malloc(size_t size);
void *NAME(size_t size) { return __libc_malloc(size); }
END
    "${CC:-gcc}" -shared -fPIC -DNAME=malloc allocator.c -o "my heap.so"
    "${CC:-gcc}" -shared -fPIC -DNAME=other allocator.c -o other.so
    run -0 poolbench run "${BRIEFLY[@]}" --strategy none --allocator "my heap.so" --out run
    json_holds run/summary.json '.cases[1] | .strategy == "my heap" and .ratio.value > 0'
    run -2 poolbench run "${BRIEFLY[@]}" --allocator other.so
    output_has "other.so" "does not replace malloc"
    run -2 poolbench run "${BRIEFLY[@]}" --allocator allocator.c
    output_has "allocator.c" "could not be loaded"
    run -2 poolbench run "${BRIEFLY[@]}" --pool other.so
    output_has "goes with --allocator"
}

@test "a rival that is absent or does not compile costs only its rows" {
    mkdir build
    cp -r "$ROOT/pools" .
    ln -s "$ROOT/bench" "$ROOT/scenarios" "$ROOT/scripts" .
    ln -s "$BUILD_DIR/lib" build/
    cp "$BUILD_DIR/poolbench-sanitized" build/
    sed -i -E 's,^(// (probe|preload): ).*,\1absent,' pools/rivals/{boost.hpp,mimalloc.h}
    echo "#error another version" >>pools/rivals/pmr.hpp
    printf '// %s\n' "renamed: a library of another release" "form: allocator" "package: libc6" \
        "preload: libc.so.99 libc.so.6" >pools/rivals/renamed.h
    run -0 build/poolbench-sanitized run "${BRIEFLY[@]}" --strategy boost,mimalloc,pmr,renamed --out run
    output_has "boost is absent" libboost-dev "mimalloc is absent" libmimalloc2.0 "pmr does not compile"
    json_holds run/summary.json '.complete and [.cases[].strategy] == ["none", "renamed"]'
    grep -q libboost-dev run/report.md
}

@test "the misuse table shows what each design does with each mistake" {
    sed 's/^strategy = .*/strategy = dict-deferred, freelist, slab/' \
        "$ROOT/scripts/studies/misuse.ini" >mistakes.ini
    run -0 poolbench run --study mistakes.ini --out run
    # Double release, wrong pool, foreign pointer, use after release and after reuse, forgotten field.
    diff - <(jq -r '.misuse | map(select(.strategy != "none")) | group_by([.strategy, .checked])[] |
        [.[0].strategy, .[0].checked, .[].outcome] | join(" ")' run/summary.json) <<'END'
dict-deferred false survived corrupts corrupts survived corrupts corrupts
dict-deferred true survived caught caught caught corrupts caught
freelist false corrupts corrupts corrupts crashed corrupts corrupts
freelist true caught caught caught crashed corrupts caught
slab false corrupts corrupts corrupts survived corrupts corrupts
slab true caught caught caught caught corrupts caught
END
}

@test "a sanitizer that fails to start is not taken for the outcome of a mistake" {
    cat "$BATS_TEST_DIRNAME/fixtures/bare-pool.h" - >unlucky.h <<END
#include <sys/stat.h>
#include <unistd.h>
#ifdef POOL_CHECKED
static __attribute__((constructor)) void die_at_every_other_start(void) {
    if (rmdir("$PWD/died") != 0 && mkdir("$PWD/died", 0700) == 0) _exit(1);
}
#endif
END
    sed 's/^strategy = .*/strategy = none/' "$ROOT/scripts/studies/misuse.ini" >mistakes.ini
    run -0 poolbench run --study mistakes.ini --pool unlucky.h --out run
    json_holds run/summary.json '[.misuse[] | select(.strategy == "unlucky" and .checked)] |
        length == 6 and .[0].outcome == "caught" and all(.detail | contains("status 1") | not)'
}
