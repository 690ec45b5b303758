#!/usr/bin/env bats
# How a user's pool is built: its names, its language, its template, and the cache.
load common

BARE_POOL=$BATS_TEST_DIRNAME/fixtures/bare-pool.h
BRIEFLY=(--quick --time-limit 0.05 --strategy none --set frames=60)

# example LANGUAGE N: the Nth such block of the manual's page.
example() {
    awk -v fence="\`\`\`$1" -v wanted="$2" \
        '/^```/ { inside = $0 == fence && ++count == wanted; next } inside' "$ROOT/pools/checking.md"
}

# A pool whose header declares, as a variable, every type, constant and function in these sources.
pool_with_names_of() {
    cat "$BARE_POOL"
    cat "$@" |
        grep -oP '^(} |typedef .* |struct )\K[A-Z]\w+(?=;| \{)|^[a-zA-Z].*?[ *]\K[a-z]+_\w+(?=\()|^    \K[A-Z]+_[A-Z_]+(?=,| =)' |
        grep -vE '^(BlockPool$|block_pool_)' | sort -u | sed 's/.*/char &[3];/'
}

@test "a pool may use any name that poolbench does" {
    pool_with_names_of "$ROOT"/pools/contract/{kind,memory,object,checks,strategy,block_adapter}.h \
        "$ROOT"/scenarios/{engine/*.[ch],common/*.h,blaster.c} \
        "$ROOT"/bench/programs/{probe,micro,worker}/*.h >names.h
    printf '#define %s\n' "speed 3" "kind(a, b) a" "object 0" >>names.h
    grep -q 'char GameObject' names.h
    grep -q 'char game_param' names.h
    cp names.h names-cxx.hpp
    run -0 poolbench run "${BRIEFLY[@]}" --scenario blaster,micro --set pattern=lifo --set live=250 \
        --pool names.h --pool names-cxx.hpp --out run
    json_holds run/summary.json '[.cases[] | select(.ratio.value > 0).digest] | length == 3 and (unique | length == 1)'
}

@test "the manual's block pool keeps the contract" {
    example c 1 >my-pool.h
    run -0 poolbench check --pool my-pool.h
}

@test "a Pool<T> is timed from the manual's adapter, at each size of a workload" {
    cp "$BATS_TEST_DIRNAME/pools/pool_of_t.hpp" pool.hpp
    example cpp 1 >adapter.hpp
    [[ $(wc -l <adapter.hpp) -le 10 ]]
    printf '[workload]\nseconds = 1\n[spark]\nsize = 3\nrate = 400\nlifetime = 0.5\n' >game.ini
    printf '[boss]\nsize = 700\nalign = 256\nrate = 50\nlifetime = 0.2\ncomponents = a:48\n' >>game.ini
    run -0 poolbench run "${BRIEFLY[@]}" --workload game.ini --pool adapter.hpp --out run
    json_holds run/summary.json '.cases | .[1].strategy == "adapter" and .[1].ratio.value > 0 and .[1].digest == .[0].digest'
    # The template refuses large types.
    run -0 poolbench check --pool adapter.hpp
    output_has "Not tested:" "large blocks and alignments" "too large for a chunk"
}

@test "Box2D's allocator is timed from the manual's adapter, and the report names the waiver" {
    [[ -f /usr/include/box2d/b2_block_allocator.h ]] || skip "libbox2d-dev is not installed"
    example cpp 2 >box2d.hpp
    [[ $(wc -l <box2d.hpp) -le 10 ]]
    local box2d=(run "${BRIEFLY[@]}" --scenario blaster --pool box2d.hpp --ldflags -lbox2d)
    run -1 poolbench "${box2d[@]}" --out strict
    output_has "--waive alignment"
    run -0 poolbench "${box2d[@]}" --waive alignment --out run
    json_holds run/summary.json '.cases[1] | .strategy == "box2d" and .ratio.value > 0'
    grep -qE 'box2d.*alignment' run/report.md
}

@test "an edited file of flags is not served from the cache" {
    sed 's/free(block)/GIVE_BACK(block)/' "$BARE_POOL" >pool.h
    echo "@inner.txt" >flags.txt
    echo "-DGIVE_BACK=free" >inner.txt
    run -0 poolbench check --pool pool.h --cflags @flags.txt
    run -0 poolbench check --pool pool.h --cflags @flags.txt
    [[ $output != *compiling* ]]
    echo "-DGIVE_BACK=free -Wl,--no-such-option" >inner.txt
    run -2 poolbench check --pool pool.h --cflags @flags.txt
}

@test "a header that comes to hide another is not served from the cache" {
    mkdir first second
    sed '1i #include <config.h>
         s/free(block)/GIVE_BACK(block)/' "$BARE_POOL" >pool.h
    echo "#define GIVE_BACK free" >second/config.h
    run -0 poolbench check --pool pool.h --cflags "-Ifirst -Isecond"
    echo "#define GIVE_BACK(block) abort()" >first/config.h
    run -1 poolbench check --pool pool.h --cflags "-Ifirst -Isecond"
}

@test "the error for a C++ header names its cause" {
    printf '#include <climits>\ntemplate <class T> class MemoryPool {};\n' >library.h
    run -2 poolbench check --pool library.h
    output_has "it lacks BlockPool, block_pool_init" "TypedPool"
    echo 'static bool block_pool_init(BlockPool *pool);' >>library.h
    run -2 poolbench check --pool library.h
    output_has "library.h:3" "BlockPool"
    [[ $output != *"climits: No such file"* ]]

    local compiler
    compiler=$(sed -n 's/#define POOLBENCH_CC "\(.*\)"/\1/p' "$BUILD_DIR/config.h")
    mkdir only-c
    ln -s "$(PATH=/usr/bin:$PATH command -v "$compiler")" "$(type -P true)" only-c/
    PATH=$PWD/only-c run -3 poolbench check --pool library.h
    output_has "library.h is C++" "install the package g++"
}

@test "a cache that can't be written is named, with the way out" {
    touch full
    XDG_CACHE_HOME=$PWD/full run -3 poolbench check --pool "$BARE_POOL"
    output_has "cache" "XDG_CACHE_HOME"
    [[ $output != *--out* ]]
}

@test "the collector's header builds with a libgc older than 8.2" {
    [[ -f /usr/include/gc/gc.h ]] || skip "libgc-dev is not installed"
    mkdir gc
    printf '%s\n' "#include_next <gc/gc.h>" "#undef GC_VERSION_MINOR" "#define GC_VERSION_MINOR 0" \
        "#pragma GCC poison GC_set_markers_count" >gc/gc.h
    "${CC:-gcc}" -I. -fsyntax-only -x c "$ROOT/pools/gc.h"
}
