// A team's Google Benchmark program, as `calibrate` gates it. With POOLBENCH_EXTRA_WORK=0.05, each
// benchmark does its work once more in every twenty iterations. POOLBENCH_COST=rare saves that up
// for long, and POOLBENCH_COST=wait sleeps instead.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

namespace {

using Keys = std::vector<unsigned>;
enum { KEY_COUNT = 128 };

size_t sort_keys(const Keys &keys) {
    Keys sorted = keys;
    std::sort(sorted.begin(), sorted.end());
    return sorted[KEY_COUNT / 2];
}

size_t build_heap(const Keys &keys) {
    Keys heap = keys;
    std::make_heap(heap.begin(), heap.end());
    return heap[0];
}

template <class Map> size_t fill_map(const Keys &keys) {
    Map map;
    for (unsigned key : keys) {
        ++map[key];
    }
    return map.size();
}

template <class Sequence> size_t grow(const Keys &keys) {
    Sequence sequence;
    std::copy(keys.begin(), keys.end(), std::back_inserter(sequence));
    return std::accumulate(sequence.begin(), sequence.end(), size_t{0});
}

size_t format_numbers(const Keys &keys) {
    std::string text;
    for (unsigned key : keys) {
        text += std::to_string(key);
    }
    return std::hash<std::string>{}(text);
}

size_t allocate(const Keys &keys) {
    std::array<std::unique_ptr<unsigned>, KEY_COUNT> objects;
    for (size_t i = 0; i < KEY_COUNT; ++i) {
        objects[i] = std::make_unique<unsigned>(keys[i]);
    }
    benchmark::DoNotOptimize(objects);
    return *objects[0];
}

size_t rotate_points(const Keys &keys) {
    double sum = 0;
    for (unsigned key : keys) {
        sum += std::abs(std::sin(key % 360));
    }
    return static_cast<size_t>(sum);
}

size_t checksum(const Keys &keys) {
    return std::accumulate(keys.begin(), keys.end(), size_t{0},
                           [](size_t hash, unsigned key) { return (hash ^ key) * 0x100000001B3U; });
}

using Work = size_t (*)(const Keys &);

double seconds_for(Work work, const Keys &keys) {
    constexpr int TRIES = 100;
    const std::clock_t start = std::clock();
    for (int i = 0; i < TRIES; ++i) {
        size_t result = work(keys);
        benchmark::DoNotOptimize(result);
    }
    return static_cast<double>(std::clock() - start + 1) / CLOCKS_PER_SEC / TRIES;
}

void measure(benchmark::State &state, Work work) {
    const char *extra_text = std::getenv("POOLBENCH_EXTRA_WORK");
    const double extra = extra_text ? std::strtod(extra_text, nullptr) : 0;
    const char *cost_text = std::getenv("POOLBENCH_COST");
    const std::string cost = cost_text ? cost_text : "";
    Keys keys(KEY_COUNT);
    std::generate(keys.begin(), keys.end(),
                  [key = 1U]() mutable { return key = key * 1664525U + 1013904223U; });
    benchmark::DoNotOptimize(work);
    const bool waits = cost == "wait";
    const double each = seconds_for(work, keys);
    const double lump = waits ? extra * 0.002 / each : cost == "rare" ? extra * 0.04 / each : 1;
    double owed = 0;
    while (state.KeepRunning()) {
        size_t times = 1;
        owed += extra;
        if (owed >= lump) {
            if (waits) {
                std::this_thread::sleep_for(std::chrono::duration<double>(lump * each));
            } else {
                times += static_cast<size_t>(lump);
            }
            owed -= lump;
        }
        for (; times > 0; --times) {
            size_t result = work(keys);
            benchmark::DoNotOptimize(result);
        }
    }
}

} // namespace

BENCHMARK_CAPTURE(measure, sort, sort_keys);
BENCHMARK_CAPTURE(measure, heap, build_heap);
BENCHMARK_CAPTURE(measure, map, fill_map<std::map<unsigned, unsigned>>);
BENCHMARK_CAPTURE(measure, hash_map, fill_map<std::unordered_map<unsigned, unsigned>>);
BENCHMARK_CAPTURE(measure, vector, grow<Keys>);
BENCHMARK_CAPTURE(measure, list, grow<std::list<unsigned>>);
BENCHMARK_CAPTURE(measure, format, format_numbers);
BENCHMARK_CAPTURE(measure, allocate, allocate);
BENCHMARK_CAPTURE(measure, sine, rotate_points);
BENCHMARK_CAPTURE(measure, checksum, checksum);

BENCHMARK_MAIN();
