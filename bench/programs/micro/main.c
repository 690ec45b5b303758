// A micro program: one strategy, one cell, one sample. protocol/micro.h has its arguments.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/scenario.h"
#include "programs/micro/kernels.h"
#include "programs/micro/threads.h"
#include "programs/worker/counter/counter.h"
#include "programs/worker/resident.h"
#include "programs/worker/start.h"
#include "protocol/clock.h"

static const double PATIENCE_SECONDS = 0.5; // for warming up, and for timing
static const double SLOWEST_PHASE_SECONDS = 2;
enum { CALLS_PER_GLANCE = 1024 };

typedef struct {
    const char *name;
    MicroOrder (*order)(uint32_t live);
    void (*run)(MicroKernel *kernel, uint64_t steps);
} Pattern;

static const Pattern PATTERNS[] = {
    {.name = "lifo", .order = order_newest_first, .run = kernel_run},
    {.name = "fifo", .order = order_oldest_first, .run = kernel_run},
    {.name = "random", .order = order_random, .run = kernel_run},
    {.name = "burst", .order = order_all_at_once, .run = kernel_run},
    {.name = "alternate", .order = order_random, .run = kernel_alternate},
    {.name = "handoff", .order = handoff_order, .run = handoff_run},
    {.name = "contended", .order = contended_order, .run = contended_run}};

static const Pattern *pattern;
static MicroOrder order;
static double sample_seconds;
static bool cut_short;

typedef void Phase(MicroKernel *kernel, const uint32_t *slots, uint32_t count);

// Plays half of a step with an eye on the clock. Returns the seconds for each call.
static double pace(Phase *phase, MicroKernel *kernel, const uint32_t *slots) {
    double start = clock_seconds();
    double each = 0;
    for (uint32_t done = 0; done < order.batch && !cut_short;) {
        uint32_t count = (uint32_t)fmin(CALLS_PER_GLANCE, order.batch - done);
        phase(kernel, slots + done, count);
        done += count;
        each = (clock_seconds() - start) / done;
        cut_short = each * done > PATIENCE_SECONDS && each * order.batch > SLOWEST_PHASE_SECONDS;
    }
    return each;
}

// The one step that may take minutes, so it can be left part-way. Returns the seconds for a pair.
static double first_burst(MicroKernel *kernel) {
    double release = pace(kernel_release, kernel, order.releases);
    kernel_end_frame(kernel);
    return release + pace(kernel_acquire, kernel, order.acquires);
}

// Until every object has been replaced and the processor has settled. Returns a step's seconds.
static double warm_up(MicroKernel *kernel, uint64_t steps_to_replace_all) {
    double start = clock_seconds();
    for (uint64_t done = 0;;) {
        uint64_t steps = done / 4 + 1;
        pattern->run(kernel, steps);
        done += steps;
        double spent = clock_seconds() - start;
        if (spent > (done < steps_to_replace_all ? PATIENCE_SECONDS : sample_seconds / 4)) {
            return spent / (double)done;
        }
    }
}

static MicroPlan set_up(MicroKernel *kernel) {
    kernel_fill(kernel);
    MicroPlan plan = {.name = pattern->name, .kernel = kernel, .run = pattern->run};
    uint64_t cycle = order.period / order.batch;
    double step_seconds = 0;
    if (order.batch > MICRO_BATCH) {
        double pair_seconds = first_burst(kernel);
        if (cut_short) {
            plan.rough_pair_seconds = pair_seconds;
            return plan;
        }
        step_seconds = pair_seconds * order.batch;
    }
    if (step_seconds <= sample_seconds) {
        step_seconds = warm_up(kernel, cycle);
    }
    // A whole cycle if time allows, so that a cost which comes seldom, such as a collection,
    // counts.
    double least = fmin((double)cycle, PATIENCE_SECONDS / step_seconds);
    plan.steps = (uint64_t)ceil(fmax(sample_seconds / step_seconds, least));
    plan.pairs_per_step = order.batch;
    return plan;
}

static void count_memory(MicroKernel *kernel) {
    if (!poolbench_heap_count) {
        scenario_fail("the allocation counter is not loaded");
    }
    uint64_t base = poolbench_heap_count().held_bytes;
    poolbench_heap_reset_peak();
    set_up(kernel);
    printf("{\"peak_bytes\": %" PRIu64 "}\n", poolbench_heap_count().peak_bytes - base);
}

static void measure_held_memory(MicroKernel *kernel) {
    resident_trim_allocator();
    double before = resident_anonymous_bytes();
    set_up(kernel);
    if (!cut_short) {
        kernel_write_all(kernel); // the pages inside a large object count too
    }
    double held = resident_anonymous_bytes() - before;
    printf(held > 0 && !cut_short ? "{\"held_bytes\": %.0f}\n" : "{}\n", held);
}

static const Pattern *read_pattern(const char *name) {
    for (size_t i = 0; i < sizeof PATTERNS / sizeof *PATTERNS; ++i) {
        if (strcmp(name, PATTERNS[i].name) == 0) {
            return &PATTERNS[i];
        }
    }
    scenario_fail("unknown pattern '%s'", name);
}

static uint32_t read_live(const char *text) {
    char *end = NULL;
    long live = strtol(text, &end, 10);
    if (*end || live < MICRO_MIN_LIVE || live > MICRO_MAX_LIVE) {
        scenario_fail("live must be from %d to %d, not '%s'", MICRO_MIN_LIVE, MICRO_MAX_LIVE, text);
    }
    return (uint32_t)live;
}

int main(int count, char **arguments) {
    measured_program_start();
    if (count != 4) {
        scenario_fail("usage: %s PATTERN LIVE SECONDS|count|held", arguments[0]);
    }
    uint32_t live = read_live(arguments[2]);
    pattern = read_pattern(arguments[1]);
    order = pattern->order(live);
    MicroKernel *kernel = kernel_create(live, order);
    if (strcmp(arguments[3], "count") == 0) {
        count_memory(kernel);
        return EXIT_SUCCESS;
    }
    if (strcmp(arguments[3], "held") == 0) {
        measure_held_memory(kernel);
        return EXIT_SUCCESS;
    }
    sample_seconds = strtod(arguments[3], NULL);
    micro_shim_start();
    bool timed = micro_shim_time(set_up(kernel));
    threads_stop();
    if (!cut_short) {
        kernel_destroy(kernel);
    }
    return timed ? EXIT_SUCCESS : EXIT_FAILURE;
}
