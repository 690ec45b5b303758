#!/usr/bin/env bats
# compare, history and export on other tools' stored results.
load common

FIXTURES=$ROOT/bench/tests/fixtures/results

# results UNIT NAME TIME [NAME TIME...]: a file as Google Benchmark writes it.
results() {
    jq -n --arg unit "$1" '{context: {}, benchmarks: [$ARGS.positional as $words
        | range(0; $words | length; 2) | {name: $words[.], iterations: 1000, time_unit: $unit,
          real_time: ($words[. + 1] | tonumber)}]}' --args "${@:2}"
}

# dotnet METHOD JOB TIME BYTES [METHOD...]: a file as BenchmarkDotNet writes it.
dotnet() {
    jq -n '{Title: "Game.Spawning-20260301-020000", HostEnvironmentInfo: {RuntimeVersion: ".NET 9.0.2"},
        Benchmarks: [$ARGS.positional as $words | range(0; $words | length; 4) | $words[.:. + 4]
        | {DisplayInfo: "Spawning.\(.[0]): \(.[1])", Namespace: "Game", FullName: "Game.Spawning.\(.[0])",
           Statistics: {OriginalValues: [(.[2] | tonumber) * (0.99, 0.995, 1, 1.005, 1.01)]},
           Memory: {BytesAllocatedPerOperation: (.[3] | tonumber)}}]}' --args "$@"
}

@test "compare fails another tool's large slowdown and new error, and says that the evidence is weak" {
    results ns a 99 a 100 a 101 b 50 gone 1 >old.json
    results us a 0.109 a 0.11 a 0.111 b 0.05 new 1 >near.json
    run -3 poolbench compare old.json near.json --out out
    output_has "weak evidence" "Missing from the new run: gone" "Added in the new run: new"
    json_holds out/comparison.json '[.changes[].outcome] == ["unclear", "unchanged"]'
    run -1 poolbench compare old.json near.json --tolerance 2%
    results ns a 100 b 70 >slow.json
    run -1 poolbench compare old.json slow.json
    jq -n '{benchmarks: [range(200) | {name: "n\(.)", real_time: 100}]}' >many.json
    jq '.benchmarks[7].real_time = 140' many.json >one-slow.json
    run -1 poolbench compare many.json one-slow.json
    jq '.benchmarks[3].error_occurred = true' old.json >broken.json
    run -1 poolbench compare old.json broken.json
    jq '.context.num_cpus = 64' slow.json >elsewhere.json
    run -3 poolbench compare old.json elsewhere.json
    run -0 poolbench compare "$FIXTURES/hyperfine-1.json" "$FIXTURES/hyperfine-1.json"
    run -2 poolbench compare old.json "$FIXTURES/hyperfine-1.json"
    output_has "two of one tool"
}

@test "history finds a step in another tool's files, by their own dates or those in their names" {
    mkdir google hyperfine
    for day in {10..20}; do
        results ns a $((day > 17 ? 150 : 100)) | jq ".context = {date: \"2026-01-${day}T02:00:00+01:00\",
            commit: \"c$day\", host_name: \"runner-$day\"}" >"google/$((30 - day)).json"
        jq -n "{results: [{command: \"game\", times: [$((day > 17 ? 3 : 2))]}]}" >"hyperfine/2026-01-$day.json"
    done
    run -1 poolbench history google --out a
    output_has "2026-01-18: a became 50% slower" c17..c18 "weak evidence"
    run -1 poolbench history hyperfine --out b
    output_has "2026-01-18: game became 50% slower"
}

@test "export takes other tools' files, and gives a service no rate to read as a time" {
    run -0 poolbench export "$FIXTURES/benchmark-dotnet.json" --format csv
    output_has ",allocated_bytes," "Spawning.New(Count: 10),100,90,120,,2026-01-31T02:30:00,,Test CPU,640,"
    poolbench export "$FIXTURES/google-benchmark.json" --format github >github.json
    json_holds github.json 'any(.[]; .name == "x_mean latency" and .value == 14)
        and all(.[]; .name | test("per_second|broken") | not)'
    poolbench export "$FIXTURES/hyperfine-1.json" --format junit >junit.xml
    [[ $(xmllint --xpath 'count(//failure)' junit.xml) == 1 ]]
    run -0 poolbench export "$FIXTURES/hyperfine-2.json" --format markdown
    output_has "| load | 600 ms"
}

@test "bytes and allocations are compared, beyond their noise" {
    dotnet Spawn DefaultJob 300 0 Sort DefaultJob 900 48 Load DefaultJob 9000 100000 >old.json
    dotnet Spawn DefaultJob 300 4096 Sort DefaultJob 900 48 Load DefaultJob 9000 100000 >new.json
    run -1 poolbench compare old.json new.json
    output_has "Spawning.Spawn, allocated_bytes: from 0 B to 4,096 B" "1 regression"
    dotnet Spawn DefaultJob 300 1 Sort DefaultJob 900 48 Load DefaultJob 9000 100200 >noise.json
    run -0 poolbench compare old.json noise.json

    results ns a 10 | jq '.benchmarks[0] += {allocs_per_iter: 2, allocations: 3000, alloc_rate: 9000.5}' >old.json
    jq '.benchmarks[0] += {iterations: 2000, allocations: 6000, alloc_rate: 90000.5}' old.json >longer.json
    run -0 poolbench compare old.json longer.json
    jq '.benchmarks[0] += {allocs_per_iter: 3, allocations: 4000}' old.json >more.json
    run -1 poolbench compare old.json more.json
    output_has "2 regressions"
}

@test "a BenchmarkDotNet benchmark is its name and its job" {
    dotnet Rent 'Job-GHIJKL(Runtime=.NET 9.0)' 20 0 >old.json
    dotnet Rent 'Job-MNOPQR(Runtime=.NET 9.0)' 38 0 Rent 'Job-STUVWX(Runtime=.NET 10.0)' 19 0 |
        jq '.HostEnvironmentInfo.RuntimeVersion = ".NET 10.0.1"' >new.json
    run -1 poolbench compare old.json new.json
    output_has "Spawning.Rent, Runtime=.NET 9.0, time" "from 20 ns to 38 ns" "Added in the new run"
    dotnet Rent 'Job-GHIJKL(Runtime=.NET 10.0)' 20 0 >other.json
    run -3 poolbench compare old.json other.json
    dotnet Rent 'ShortRun(Runtime=.NET 9.0, WarmupCount=3)' 20 0 >nine.json
    dotnet Rent 'ShortRun(Runtime=Mono, WarmupCount=3)' 90 0 >mono.json
    run -3 poolbench compare nine.json mono.json
}

@test "processor time is followed, unless a benchmark asks for real time" {
    mkdir nights
    local waits=(1.6 1.0 1.5 1.1 1.0 1.6 1.2 1.4 1.1 1.5 1.0)
    for night in {0..10}; do
        jq -n --argjson night "$night" --argjson wait "${waits[night]}" '($night >= 8) as $late
            | (if $late then 1500 else 1000 end) as $busy | (if $late then 1100 else 1000 end) as $cpu
            | {context: {date: (1.8e9 + 86400 * $night | todate)}, benchmarks: [
                {name: "BM_same", cpu_time: 1000, real_time: $busy},
                {name: "BM_waits/real_time", cpu_time: 1000, real_time: $busy},
                {name: "BM_slower", cpu_time: $cpu, real_time: ($cpu * $wait)}]}' >"nights/$night.json"
    done
    run -1 poolbench history nights --out out
    json_holds out/history.json '[.change_points[].case] | sort == ["BM_slower", "BM_waits/real_time"]'
}

@test "Google Benchmark 1.9 no longer divides time among threads, which is no regression" {
    mkdir nights
    for day in {10..20}; do
        results ns a/threads:4 $((day > 17 ? 400 : 100)) |
            jq "if $day > 17 then .context.library_version = \"v1.9.1\" else . end" >"nights/2026-01-$day.json"
    done
    run -0 poolbench compare nights/2026-01-{10,20}.json
    run -0 poolbench history nights --out out
    json_holds out/history.json '.change_points == []'
    jq '.benchmarks[0].real_time = 800' nights/2026-01-20.json >slow.json
    run -1 poolbench compare nights/2026-01-10.json slow.json
}

@test "a folder of files is one night" {
    for day in 1 2; do
        mkdir -p "nights/$day/results"
        dotnet Rent DefaultJob 20 $((day * 24)) | jq ".Title = \"BenchmarkRun-joined-2026-03-0$day-02-00-00\"" |
            tee "nights/$day/results/A-report-full-compressed.json" >"nights/$day/results/A-report-full.json"
        dotnet Sort DefaultJob 900 0 >"nights/$day/results/B-report-full.json"
    done
    run -1 poolbench history nights --out out
    output_has "2026-03-02: in Spawning.Rent, allocated_bytes rose from 24 B to 48 B" "1 regression"
    json_holds out/history.json '(.runs | length) == 2 and .skipped == []'
    run -1 poolbench compare nights/1 nights/2
    [[ $(poolbench export nights/1 --format csv | wc -l) == 3 ]]
    echo '{"Benchmarks": [' >nights/2/results/C.json
    run -2 poolbench compare nights/1 nights/2
    output_has "C.json" "cut off"
}

@test "when every benchmark is slower, the machine may be the cause" {
    mkdir nights
    for day in {10..20}; do
        results ns a 10 b 20 c 30 | jq ".benchmarks[].real_time *= $((day > 17 ? 2 : 1))" >"nights/2026-01-$day.json"
    done
    run -3 poolbench compare nights/2026-01-{10,20}.json
    output_has "every benchmark is slower"
    run -0 poolbench history nights --out out
    output_has "the machine may be the cause"
    jq '.benchmarks[0].real_time *= 2' nights/2026-01-20.json >one-more.json
    run -1 poolbench compare nights/2026-01-10.json one-more.json
    output_has "1 regression"
}

@test "compare can't tell when more than a quarter of the figures are unclear" {
    results ns a 100 b 100 c 100 d 100 >old.json
    results ns a 110 b 100 c 100 d 100 >one.json
    results ns a 110 b 110 c 100 d 100 >two.json
    run -0 poolbench compare old.json one.json
    run -3 poolbench compare old.json two.json
    output_has "2 of 4 figures unclear"
    run -0 poolbench compare old.json two.json --tolerance 30%
}
