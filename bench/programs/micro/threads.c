#include "programs/micro/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "engine/scenario.h"

// Processors fetch cache lines in pairs.
enum { APART = 128, SPINS_BEFORE_YIELDING = 2000 };

typedef struct {
    alignas(APART) _Atomic uint64_t steps;
} Progress;

typedef struct Side Side;
struct Side {
    Progress done;
    alignas(APART) MicroOrder order;
    uint32_t cursor;
    void (*play)(Side *side, uint64_t until);
};

static const uint64_t STOP = UINT64_MAX;
static Side main_side, other_side;
static Progress other_goal;
static MicroKernel *shared_kernel;
static pthread_t other_thread;

// Returns how far it has come. Sleeping would take longer than a thousand steps.
static uint64_t await(const Progress *progress, uint64_t least) {
    for (unsigned spins = 1;; ++spins) {
        uint64_t steps = atomic_load_explicit(&progress->steps, memory_order_acquire);
        if (steps >= least) {
            return steps;
        }
        if (spins % SPINS_BEFORE_YIELDING == 0) {
            sched_yield();
        }
    }
}

static void publish(Progress *progress, uint64_t steps) {
    atomic_store_explicit(&progress->steps, steps, memory_order_release);
}

static void produce(Side *side, uint64_t until) {
    uint64_t released = 0;
    for (uint64_t step = side->done.steps; step < until; publish(&side->done, ++step)) {
        if (released <= step) {
            released = await(&other_side.done, step + 1);
        }
        kernel_acquire(shared_kernel, side->order.acquires + side->cursor, side->order.batch);
        side->cursor = order_next(&side->order, side->cursor);
    }
}

static void consume(Side *side, uint64_t until) {
    const uint64_t lead = side->order.period / side->order.batch; // the slots start out full
    uint64_t acquired = 0;
    for (uint64_t step = side->done.steps; step < until; publish(&side->done, ++step)) {
        if (acquired + lead <= step) {
            acquired = await(&main_side.done, step + 1 - lead);
        }
        kernel_read(shared_kernel, side->order.releases + side->cursor, side->order.batch);
        kernel_release(shared_kernel, side->order.releases + side->cursor, side->order.batch);
        side->cursor = order_next(&side->order, side->cursor);
    }
}

static void churn(Side *side, uint64_t until) {
    for (uint64_t step = side->done.steps; step < until; ++step) {
        kernel_release(shared_kernel, side->order.releases + side->cursor, side->order.batch);
        kernel_acquire(shared_kernel, side->order.acquires + side->cursor, side->order.batch);
        side->cursor = order_next(&side->order, side->cursor);
    }
    publish(&side->done, until);
}

static void *serve(void *unused) {
    for (uint64_t goal; (goal = await(&other_goal, other_side.done.steps + 1)) != STOP;) {
        other_side.play(&other_side, goal);
    }
    return unused;
}

// The scheduler may leave two new threads on one core for longer than a sample lasts.
static void start_on_another_core(void) {
    cpu_set_t others;
    cpu_set_t this_one;
    int core = sched_getcpu();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (core >= 0 && sched_getaffinity(0, sizeof others, &others) == 0 && CPU_COUNT(&others) > 1) {
        CPU_CLR(core, &others);
        CPU_ZERO(&this_one);
        CPU_SET(core, &this_one);
        sched_setaffinity(0, sizeof this_one, &this_one);
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    }
    if (pthread_create(&other_thread, &attributes, serve, NULL) != 0) {
        scenario_fail("cannot start a second thread");
    }
    pthread_attr_destroy(&attributes);
}

static void run_both(MicroKernel *kernel, uint64_t main_steps, uint64_t other_steps) {
    if (!shared_kernel) {
        shared_kernel = kernel;
        start_on_another_core();
    }
    uint64_t goal = other_goal.steps + other_steps;
    publish(&other_goal, goal);
    main_side.play(&main_side, main_side.done.steps + main_steps);
    await(&other_side.done, goal);
}

MicroOrder handoff_order(uint32_t live) {
    main_side = (Side){.order = order_oldest_first(live), .play = produce};
    other_side = (Side){.order = main_side.order, .play = consume};
    return main_side.order;
}

void handoff_run(MicroKernel *kernel, uint64_t steps) {
    run_both(kernel, steps, steps);
}

MicroOrder contended_order(uint32_t live) {
    main_side = (Side){.order = order_random_among(0, live / 2), .play = churn};
    other_side = (Side){.order = order_random_among(live / 2, live / 2), .play = churn};
    MicroOrder both = main_side.order;
    both.period *= 2;
    return both;
}

void contended_run(MicroKernel *kernel, uint64_t steps) {
    run_both(kernel, steps / 2, steps - steps / 2);
}

void threads_stop(void) {
    if (shared_kernel) {
        publish(&other_goal, STOP);
        pthread_join(other_thread, NULL);
    }
}
