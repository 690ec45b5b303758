#include <math.h>
#include <sys/resource.h>

#include "programs/worker/io.h"
#include "programs/worker/play.h"
#include "programs/worker/resident.h"
#include "protocol/clock.h"
#include "protocol/worker.h"

// Added work comes in lumps, so that it outweighs the clock reading that it could hide behind.
enum { EXTRA_WORK_PERIOD = 16 };

typedef struct {
    const Scenario *scenario;
    const GameSetup *setup;
    Game *game;
    uint64_t extra_steps;
    uint32_t *frame_ns;
    uint64_t preempted_ns;  // of the frames' time, how much other processes had the core
    uint64_t background_ns; // the longest that threads worked on after a frame
} Round;

// The more programs take turns, the less of this one's data is left in the caches. Bringing it
// back, untimed, gives each the caches that it would have had playing alone.
static uint32_t next_step(bool warm) {
    worker_send(WORKER_WRITES, "", 1);
    uint32_t step = 0;
    worker_receive(&step, sizeof step);
    if (warm) {
        resident_warm();
    }
    return step;
}

static void do_extra_work(uint64_t steps) {
    uint64_t bits = steps;
    for (uint64_t i = 0; i < steps; ++i) {
        bits = bits * 0x9E3779B97F4A7C15U + i;
        __asm__ volatile("" : "+r"(bits));
    }
}

// One clock reading ends a frame and starts the next.
static void play_frames(Round *round, uint32_t first, uint32_t end) {
    uint64_t start = clock_ns();
    for (uint32_t frame = first; frame < end; ++frame) {
        round->scenario->frame(round->game, frame);
        if (round->extra_steps && frame % EXTRA_WORK_PERIOD == 0) {
            do_extra_work(round->extra_steps);
        }
        uint64_t now = clock_ns();
        round->frame_ns[frame] = now - start < UINT32_MAX ? (uint32_t)(now - start) : UINT32_MAX;
        start = now;
        if (round->scenario->rest) {
            play_rest(round->scenario, round->setup, round->game);
            start = clock_ns();
            if (start - now > round->background_ns) {
                round->background_ns = start - now;
            }
        }
    }
}

// Time off the core is another process's doing only if this one never chose to wait: a pool that
// sleeps or blocks pays for it.
static void play_slice(Round *round, uint32_t first, uint32_t end) {
    struct rusage before;
    struct rusage after;
    getrusage(RUSAGE_THREAD, &before);
    uint64_t cpu_start = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    play_frames(round, first, end);
    uint64_t cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
    getrusage(RUSAGE_THREAD, &after);
    uint64_t wall_ns = 0;
    for (uint32_t frame = first; frame < end; ++frame) {
        wall_ns += round->frame_ns[frame];
    }
    if (after.ru_nvcsw == before.ru_nvcsw && wall_ns > cpu_ns) {
        round->preempted_ns += wall_ns - cpu_ns;
    }
}

static void report_times(const Round *round) {
    double wall_ns = 0;
    double worst_ns = 0;
    double late_frames = 0;
    for (uint32_t frame = 0; frame < round->setup->frames; ++frame) {
        wall_ns += round->frame_ns[frame];
        worst_ns = fmax(worst_ns, round->frame_ns[frame]);
        late_frames += round->frame_ns[frame] > 1e9 / round->setup->fps;
    }
    report_metric("total_ns", wall_ns - (double)round->preempted_ns);
    report_metric("raw_max_ns", worst_ns);
    report_metric("late_frames", late_frames);
    report_metric("background_ns", (double)round->background_ns);
}

void play_in_lockstep(const Scenario *scenario, const GameSetup *setup, double extra_work,
                      bool warm) {
    size_t frame_bytes = setup->frames * sizeof(uint32_t);
    Round round = {.scenario = scenario,
                   .setup = setup,
                   .extra_steps = (uint64_t)(extra_work * EXTRA_WORK_PERIOD),
                   .frame_ns = worker_map_memory(frame_bytes),
                   .game = scenario->create(setup)};
    next_step(warm);
    uint64_t start = clock_ns();
    scenario->load(round.game);
    uint64_t load_ns = clock_ns() - start;
    for (uint32_t frame = 0; frame < setup->frames;) {
        uint32_t end = next_step(warm);
        play_slice(&round, frame, end);
        frame = end;
    }
    next_step(false);
    worker_send(WORKER_WRITES, round.frame_ns, frame_bytes);
    report_times(&round);
    report_metric("load_ns", (double)load_ns);
    report_metric("minor_faults", (double)minor_fault_count());
    report_metric("peak_resident_bytes", resident_peak_bytes());
    report_end(scenario->finish(round.game));
}
