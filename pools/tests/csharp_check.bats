#!/usr/bin/env bats
# `poolbench check` on pools in C#.
load ../../bench/tests/common
load ../../bench/tests/check_helpers

ROWS=("releasing an object twice" "releasing null" "releasing an object that it did not lend"
    "a spike, then trim()" "a spike past its idle limit")

all_tests_need mono-boehm mcs

setup_file() {
    # With no SDK, mcs compiles: it is three times as fast, and shows that our pools are C# 7.
    ln -s "$(type -P false)" "$BATS_FILE_TMPDIR/dotnet"
    export PATH=$BATS_FILE_TMPDIR:$PATH
}

@test "our C# pools keep the contract, and survive every row" {
    for name in generic queue list dict template search; do
        survives_all "$ROOT/pools/csharp/$name.cs" "${ROWS[@]}"
    done
}

@test "a C# pool with no guards keeps the contract, and is told which rows it fails" {
    fails_rows "$ROOT/pools/tests/csharp/Bag.cs" "${ROWS[@]:0:2}" "${ROWS[@]:3}"
}

@test "each fault of a C# pool is found" {
    local queue=csharp/queue.cs
    has_fault $queue 's/idle.Dequeue()/idle.Peek()/' "lent twice"
    has_fault csharp/generic.cs '/^ *reset(item);/d' "not reset"
    has_fault $queue 's/idle.Enqueue(item);//' "never reuses"
    has_fault $queue 's/int i = 0/int i = 1/' "pre-warms too few"
    has_fault $queue 's/idle.Enqueue(item);/idle.Clear(); &/' "loses idle objects"
}

@test "a C# pool that fills up is called full, with what the game needs" {
    run -1 poolbench run --quick --runtime mono --scenario waves --strategy none --out run \
        --pool "$ROOT/pools/tests/csharp/Full.cs" --set level_objects=100
    output_has "full at 64; this game needs 300"
}
