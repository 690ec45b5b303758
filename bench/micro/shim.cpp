#include "micro/shim.h"

#include <benchmark/benchmark.h>

#include "micro/cell.h"

// The count of iterations is fixed, so the body is entered once and nothing overshoots.
static void register_timed(const MicroBenchmark *micro, MicroPlan plan) {
    auto pairs = static_cast<benchmark::IterationCount>(plan.steps * plan.pairs_per_step);
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
    benchmark::RegisterBenchmark(micro->name, [=](benchmark::State &state) {
        while (state.KeepRunningBatch(pairs)) {
            micro->run(micro->kernel, plan.steps);
        }
    })->Iterations(pairs);
}

static void register_rough(const MicroBenchmark *micro, MicroPlan plan) {
    auto report = [=](benchmark::State &state) {
        while (state.KeepRunning()) {
            state.SetIterationTime(plan.rough_pair_seconds);
        }
        state.SetLabel(MICRO_CUT_SHORT);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
    benchmark::RegisterBenchmark(micro->name, report)->UseManualTime()->Iterations(1);
}

int micro_shim_run(const MicroBenchmark *micro) {
    char program[] = "micro";
    char format[] = "--benchmark_format=json";
    char *arguments[] = {program, format, nullptr};
    int count = 2;
    benchmark::Initialize(&count, arguments);
    // The library reads these once, slowly: better now than between the warm-up and the timing.
    benchmark::CPUInfo::Get();
    benchmark::SystemInfo::Get();

    MicroPlan plan = micro->set_up(micro->kernel);
    (plan.rough_pair_seconds > 0 ? register_rough : register_timed)(micro, plan);
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    micro->tear_down(micro->kernel);
    return matched == 1 ? 0 : 1;
}
