#!/usr/bin/env bats
# poolbench check: correct pools pass, and each seeded fault is named with its shortest sequence.
load common

check_seeded() {
    SEEDED=$1 run poolbench check --pool "$BATS_TEST_DIRNAME/pools/seeded.h" "${@:2}"
}

# fault_is TEXT...: a finding whose output has each of these.
fault_is() {
    [[ $status -eq 1 ]]
    output_has "breaks the contract" "$@"
}

calls_are() {
    diff <(sed -n '1,/^The shortest/d; /^[^ ]/q; s/^  //p' <<<"$output") <(printf '%s\n' "$@")
}

@test "check passes a correct pool, also one that maps, poisons or fills up" {
    for habit in fine-mmap fine-poison fine-fixed; do
        check_seeded "$habit"
        [[ $status -eq 0 ]]
        output_has "keeps the contract"
    done
}

@test "check finds overlap, and needs only four calls after the first" {
    check_seeded overlap
    fault_is "overlap: b1 and b2"
    calls_are "block_pool_init(&p, 64, 8)" "b0 = block_pool_acquire(&p)" \
        "block_pool_release(&p, b0)" "b1 = block_pool_acquire(&p)" "b2 = block_pool_acquire(&p)"
}

@test "check finds an ignored alignment" {
    check_seeded alignment
    fault_is "alignment: b0 is not aligned to"
    check_seeded large-alignment
    fault_is "alignment: b" "is not aligned to 256 bytes" "add: --waive alignment"
}

@test "check finds a link that does not fit in a small block" {
    check_seeded tiny
    fault_is "size below a pointer:"
}

@test "check finds contents lost in growth" {
    check_seeded moving
    fault_is "contents lost: b0"
    calls_are "block_pool_init(&p, 64, 8)" "b0..b31 = block_pool_acquire(&p)  // 32 times" \
        "b32 = block_pool_acquire(&p)"
}

@test "check finds leaks: of the heap, of a mapping, and of blocks never reused" {
    check_seeded leak
    fault_is "leak: 2048 bytes"
    check_seeded mapping-leak
    fault_is "leak:" "block_pool_destroy"
    check_seeded no-reuse
    fault_is "leak: released blocks are not reused"
}

@test "check finds a mishandled failed allocation" {
    check_seeded unchecked-realloc
    fault_is "failed allocation: crash" "seeded.h:" "allocation number 1 fails"
    check_seeded unchecked-mmap
    fault_is "failed allocation:" "allocation number 2 fails"
    check_seeded giving-up
    fault_is "failed allocation: no recovery"
}

@test "check finds a crash" {
    check_seeded crash
    fault_is "crash:"
    calls_are "block_pool_init(&p, 64, 8)" "b0..b98 = block_pool_acquire(&p)  // 99 times" \
        "b99 = block_pool_acquire(&p)"
}

@test "check reaches large blocks, and more than 65,536 live" {
    check_seeded short-size
    fault_is "large blocks: " "block_pool_init(&p, 65544, 8)"
    check_seeded short-index
    fault_is "b0 " "block_pool_release(&p, b"
}

@test "check tests the batch calls and reserve" {
    check_seeded fine --cflags -DSEEDED_OPTIONAL_CALLS
    [[ $status -eq 0 ]]
    check_seeded batch --cflags -DSEEDED_OPTIONAL_CALLS
    fault_is "batch: overlap: b0 and b1"
    calls_are "block_pool_init(&p, 64, 8)" "block_pool_acquire_many(&p, blocks, 2)  // gives b0..b1"
    check_seeded half-reserve --cflags -DSEEDED_OPTIONAL_CALLS
    fault_is "reserve: " "block_pool_reserve(&p, 1)"
}

@test "check asks for a limit to be declared, and for null beyond it" {
    check_seeded undeclared
    fault_is "capacity: the pool returns null with 64 blocks live" "#define BLOCK_POOL_CAPACITY 64"
    check_seeded abort-when-full
    fault_is "crash:" "#define BLOCK_POOL_CAPACITY 64"
    check_seeded overflow
    fault_is "capacity: crash:" "add: --waive capacity"
}

@test "a waiver lifts its own rule and no other" {
    check_seeded unchecked-realloc --waive "Failed allocation" --waive leak
    [[ $status -eq 0 ]]
    output_has "keeps the contract, apart from what is waived: failed-allocation and leak"
    check_seeded leak --waive alignment
    fault_is "leak: 2048 bytes" "add: --waive leak"
    check_seeded fine --waive overlap
    [[ $status -eq 2 ]]
    output_has "cannot be timed"
    check_seeded fine --waive leek
    [[ $status -eq 2 ]]
    output_has "did you mean 'leak'"
}

@test "check lists what it could not test" {
    check_seeded fine-picky
    [[ $status -eq 0 ]]
    output_has "Not tested:" "such as 64 bytes aligned to 64, because the pool refuses"
    cat >careless.c <<'END'
#include <stdlib.h>
#include <string.h>
void *obtain(size_t align, size_t size) { return memset(aligned_alloc(align, size), 1, 1); }
END
    sed 's/return aligned_alloc/void *obtain(size_t, size_t); return obtain/' \
        "$BATS_TEST_DIRNAME/fixtures/bare-pool.h" >pool.h
    "${CC:-gcc}" -shared -fPIC careless.c -o careless.so
    run -0 poolbench check --pool pool.h --ldflags "'$PWD/careless.so'"
    output_has "Not tested:" "a failed allocation inside a shared library"
    run poolbench check --pool pool.h --ldflags careless.c
    fault_is "failed allocation: crash"
}

@test "check tests a thread-safe pool under ThreadSanitizer" {
    run -0 poolbench check --pool "$ROOT/pools/rivals/locked.h"
    [[ $output != *"Not tested"* ]]
    run poolbench check --pool "$ROOT/pools/rivals/freelist.h" --cflags -DBLOCK_POOL_THREAD_SAFE
    fault_is "thread safety: data race" "freelist.h:"
}

@test "sanitized programs start without address randomization" {
    setarch -R true || skip "this system forbids turning it off"
    printf '#include <sys/personality.h>\n%s\n' "$(sed 's/return true/return personality(-1) \& ADDR_NO_RANDOMIZE/' \
        "$BATS_TEST_DIRNAME/fixtures/bare-pool.h")" >pool.h
    run -0 setarch "$(uname -m)" "$BUILD_DIR/poolbench" check --pool pool.h
}

@test "check finds a hang" {
    check_seeded hang
    fault_is "hang:"
    calls_are "block_pool_init(&p, 64, 8)" "b0 = block_pool_acquire(&p)" \
        "block_pool_release(&p, b0)" "b1 = block_pool_acquire(&p)"
}

@test "check does not pass a pool that refuses every size" {
    check_seeded refusal
    fault_is "no block"
}

@test "check takes C++, and fails operator new" {
    run -0 poolbench check --pool "$BATS_TEST_DIRNAME/pools/throwing.hpp"
    SEEDED=yes run poolbench check --pool "$BATS_TEST_DIRNAME/pools/throwing.hpp"
    fault_is "failed allocation: crash" "bad_alloc"
}

@test "the adapter for colony keeps the contract, also for blocks that fit no class" {
    [[ -f /usr/include/plf_colony.h ]] || skip "libplf-colony-dev is not installed"
    run -0 poolbench check --pool "$ROOT/pools/rivals/colony.hpp"
}

@test "check takes a full strategy, with its flags" {
    cat >"my pool.h" <<'END'
#include "contract/object.h"
#define object_hand_out(pool, kind, object) (getenv(SWITCH) ? object : object_reset(kind, object))
#include "template-split.h"
END
    run -0 poolbench check --pool "my pool.h" --cflags "-DSWITCH='\"SEEDED\"'"
    SEEDED=yes run poolbench check --pool "my pool.h" --cflags "-DSWITCH='\"SEEDED\"'"
    fault_is "not reset: b0" "b0 = strategy_acquire(&s, k0)"
}

@test "check refuses a header that does not compile, and says what is expected" {
    echo 'typedef struct { int unused } BlockPool = ;' >broken.h
    run -2 poolbench check --pool broken.h
    output_has "broken.h:1" "error" "block_pool_acquire(BlockPool *pool)"
    run -2 poolbench check --pool absent.h
    output_has "absent.h"
    run -2 poolbench check
    output_has "--pool"
}
