#include "programs/micro/shim.h"

#include <benchmark/benchmark.h>

#include "protocol/micro.h"

static MicroPlan plan;

static benchmark::IterationCount planned_pairs() {
    return static_cast<benchmark::IterationCount>(plan.steps * plan.pairs_per_step);
}

static void measure(benchmark::State &state) {
    if (plan.rough_pair_seconds > 0) {
        while (state.KeepRunning()) {
            state.SetIterationTime(plan.rough_pair_seconds);
        }
        state.SetLabel(MICRO_CUT_SHORT);
        return;
    }
    while (state.KeepRunningBatch(planned_pairs())) {
        plan.run(plan.kernel, plan.steps);
    }
}

static auto *const registered = benchmark::RegisterBenchmark("micro", measure);

void micro_shim_start() {
    static char program[] = "micro"; // the library keeps the pointer
    char format[] = "--benchmark_format=json";
    char *arguments[] = {program, format, nullptr};
    int count = 2;
    benchmark::Initialize(&count, arguments);
    // The library reads these once, slowly: better now than between the warm-up and the timing.
    benchmark::CPUInfo::Get();
    benchmark::SystemInfo::Get();
}

bool micro_shim_time(MicroPlan planned) {
    plan = planned;
    // The count of iterations is fixed, so the body is entered once and nothing overshoots.
    registered->Name(plan.name);
    if (plan.rough_pair_seconds > 0) {
        registered->UseManualTime()->Iterations(1);
    } else {
        registered->Iterations(planned_pairs());
    }
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched == 1;
}
