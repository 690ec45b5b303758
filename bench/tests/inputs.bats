#!/usr/bin/env bats
# A user's own files, through inspect and run.
load common

FIXTURES=$BATS_TEST_DIRNAME/fixtures
BRIEFLY=(--quick --time-limit 0.05)

# inspected FILE FILTER: the jq filter is true of what inspect prints.
inspected() {
    poolbench inspect "$1" >inspected.json
    json_holds inspected.json "$2"
}

# The sanitizers need far more address space than the cap.
capped() {
    (ulimit -v 1000000 && "$BUILD_DIR/poolbench" "$@")
}

# refused_under_cap OPTION FILE CAUSE
refused_under_cap() {
    run -2 capped run "$1" "$2" --out out
    output_has "$2" "$3"
    [[ ! -e out ]]
}

# prewarming_ends_allocation SELECTION...: with each kind's advised peak passed back, queue
# allocates nothing in play but what a trace leaves on malloc.
prewarming_ends_allocation() {
    local left='.cases[1] | .play_allocations - (.facts.unpooled_allocations // 0)' settings
    rm -rf cold warm
    "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --strategy queue "$@" --out cold
    json_holds cold/summary.json "$left > 0"
    mapfile -t settings < <(jq -r '.advice[] | "--set", "prewarm.\(.kind)=\(.prewarm)"' \
        cold/summary.json)
    "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --strategy queue "$@" "${settings[@]}" --out warm
    json_holds warm/summary.json "$left == 0"
}

@test "inspect tells each kind of file by its content" {
    cp "$ROOT/scenarios/workloads/particles.ini" file
    inspected file '.kinds[0] | [.name, .size, .align, .rate] == ["spark", 96, 16, 400]'
    cp "$ROOT/scenarios/tests/maps/pond.map" file
    inspected file '.type == "map"'
    cp "$ROOT/scenarios/tests/maps/pond.scen" file
    inspected file '.type == "queries"'
    printf '[study]\nquestion = Why?\n[part]\nsweep = seed=1,2\n' >file
    inspected file '.parts[0].sweep.seed == ["1", "2"]'
    inspected "$ROOT/pools/rivals/freelist.h" '.form == "block-pool"'
    inspected "$FIXTURES/results/google-benchmark.json" \
        '[.benchmarks[] | [.median_ns, .samples]] | .[0] == [14, 3] and .[5] == [null, 0]'
    echo hello >file
    run -2 poolbench inspect file
    output_has "file: not a workload"
    run -2 poolbench inspect "$FIXTURES/traces/raw.txt" --queries file
    output_has "--queries goes with a map"
}

@test "a trace reads the same plain, under gzip and under zstd" {
    for trace in "$FIXTURES"/traces/*.txt; do
        for pack in gzip zstd; do
            "$pack" <"$trace" >packed
            diff <(poolbench inspect "$trace") <(poolbench inspect packed)
        done
    done
}

@test "a compressed trace that was cut off is read up to the cut, with a warning" {
    zstd -dc "$FIXTURES/traces/noiz2sa.interpreted.zst" >whole
    for pack in gzip zstd; do
        "$pack" <whole >packed
        truncate --size=-2000 packed
        run -0 --separate-stderr poolbench inspect packed
        # shellcheck disable=SC2154 # bats sets it
        [[ $stderr == *"packed: cut off after line"* ]]
        json_holds <(echo "$output") '.cut_off and .frees > 5000 and .frees < 20453'
    done
}

@test "a byte-order mark and UTF-16 change nothing, but a trace must be as recorded" {
    for file in "$FIXTURES/results/hyperfine-1.json" "$ROOT/scenarios/workloads/particles.ini" \
        "$ROOT"/scenarios/tests/maps/pond.{map,scen}; do
        poolbench inspect "$file" >clean.json
        for encoding in UTF-8 UTF-16LE UTF-16BE; do
            { printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$file"; } | iconv -f UTF-8 -t "$encoding" >saved
            poolbench inspect saved | diff clean.json -
        done
    done
    iconv -f UTF-8 -t UTF-16 "$FIXTURES/traces/raw.txt" >saved
    run -2 poolbench inspect saved
    output_has "saved: it was saved as UTF-16"
}

@test "what passes a limit is refused within 1 GB, before anything is measured" {
    printf '[blob]\nsize = 16000000\nrate = 1e6\n' >huge.ini
    refused_under_cap --workload huge.ini "above the limit of 512 MiB"
    printf 'v 1 3\n+ f0000000 1 a\n+ 8 1 b\n- b\n+ 8 1 b\n- b\n' >heavy
    refused_under_cap --trace heavy "above the limit of 512 MiB"
    { printf 'v 1 3\na 8 1\n' && yes '+ 0' | head -n 8000001; } | zstd >leaky
    refused_under_cap --trace leaky "limit of 8,000,000 live blocks"
    # Frames that are joined do not say how large the whole is.
    yes "s $(printf %04000d 0)" | head -n 16384 | zstd >frame
    { echo 'v 1 3' | zstd && for _ in {1..33}; do cat frame; done; } >bomb
    refused_under_cap --trace bomb "larger than the limit of 2.00 GiB"

    { echo '[' && yes '{},' | head -n 3000000 && echo '{}]'; } >objects.json
    run -2 capped inspect objects.json
    output_has objects.json "objects and lists"
    truncate --size=65M objects.json
    run -2 capped inspect objects.json
    output_has objects.json "limit of 64 MiB"
}

@test "each kind's peak, passed back, leaves queue no allocation in play" {
    prewarming_ends_allocation --scenario waves --set frames=400
    printf '[a b/é]\nsize = 3\nrate = 99\n[x=y]\nsize = 40\nburst = 7\ncomponents = c:9\n' >odd.ini
    prewarming_ends_allocation --workload odd.ini
    prewarming_ends_allocation --trace "$FIXTURES/traces/noiz2sa.interpreted.zst"
}

@test "the example workloads are read with nothing assumed" {
    for workload in "$ROOT"/scenarios/workloads/*.ini; do
        inspected "$workload" '.notes == [] and all(.kinds[]; .spawns > 0)'
    done
}

@test "a program recorded as the manual says is read with its own counts" {
    needs heaptrack
    cat >game.c <<'END'
#include <mcheck.h>
#include <stdlib.h>
int main(void) {
    mtrace();
    for (int i = 0; i < 500; ++i) {
        void *volatile shot = malloc(72), *volatile spark = malloc(72);
        free(shot);
        free(spark);
    }
}
END
    "${CC:-cc}" game.c -o my-game
    heaptrack --raw -o game ./my-game
    MALLOC_TRACE=game.mtrace LD_PRELOAD=libc_malloc_debug.so.0 ./my-game
    for trace in game.raw.* game.mtrace; do
        poolbench inspect "$trace" --window 0.. >inspected.json
        json_holds inspected.json '.kinds[0] | [.size, .allocations, .peak_live] == [72, 1000, 2]'
    done
}

@test "the reference traces give their published counts, and replay through to advice" {
    needs_shared_data
    inspected "$SHARED/traces/noiz2sa.raw.zst" \
        '[.allocations, .frees, .peak_live, .peak_bytes] == [21648, 21226, 9737, 3212826]'
    inspected "$SHARED/traces/noiz2sa.interpreted.zst" '[.allocations, .frees] == [20859, 20453]'
    inspected "$SHARED/traces/noiz2sa.mtrace.gz" \
        '[.allocations, .frees, .unknown_frees] == [20113, 19948, 5]'
    for trace in "$SHARED"/traces/*; do
        "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --strategy queue --trace "$trace" \
            --out "${trace##*/}"
        json_holds "${trace##*/}/summary.json" '.complete and .advice[0].kind == "block_24"'
    done
}

@test "the reference results give the medians that their files hold" {
    needs_shared_data
    # shellcheck disable=SC2016 # jq's variables
    local expected='def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
        def ns: .real_time * {ns: 1, us: 1e3, ms: 1e6, s: 1e9}[.time_unit // "ns"];
        $read[0].benchmarks as $all | . as $file | ($all | length) == $count and all($all[];
            . as $entry
            | [$file.benchmarks[]? | select((.run_name // .name) == $entry.name)] as $rows
            | [$rows[] | select(.run_type != "aggregate") | ns] as $samples
            | (($file.results[]? | select(.command == $entry.name) | .median | values * 1e9)
                // ($rows[] | select(.aggregate_name == "median") | ns)
                // ($samples | select(length > 0) | median)) as $median
            | .failure or (.median_ns / $median - 1 | fabs) < 1e-9)
        and ([$all[] | select(.median_ns == null)] | length) == $failed'
    while read -r name count failed; do
        poolbench inspect "$SHARED/results/$name.json" >inspected.json
        sed 's/NaN/null/' "$SHARED/results/$name.json" |
            jq --exit-status --slurpfile read inspected.json --argjson count "$count" \
                --argjson failed "$failed" "$expected"
    done <<'END'
gb-1.7.1-nan-and-error 3 1
gb-1.9.0-aggregates-only 9 0
gb-2019-minimal 2 0
gb-2023-ecs-counters 39 0
gb-upstream-mixed-units-bigo 14 0
hf-1.12-1.19-two-commands 2 0
hf-2.0.0-schema2 1 1
END
}

@test "run solves the reference map's queries at their published total" {
    needs_shared_data
    "$BUILD_DIR/poolbench" run "${BRIEFLY[@]}" --strategy queue,slab --out out \
        --map "$SHARED"/maps/*.map --queries "$SHARED"/maps/*.scen
    json_holds out/summary.json '(.cases | length) == 3 and all(.cases[].facts;
        .queries == 409 and .solved == 409 and (.total_length - 7958.841 | fabs) < 0.001)'
}
