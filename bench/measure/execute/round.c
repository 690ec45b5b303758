#include "measure/execute/round.h"

#include "analysis/statistics.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"
#include "protocol/worker.h"

// Shorter, and handing over would dominate; longer, and the machine's speed would drift. Lengths
// vary, so that no frame is always the first of its slice.
static const double MIN_SLICE_NS = 500000;
// A large game's slices outlast the warming of the caches that comes before each.
static const double WARMING_NS_PER_BYTE = 0.25;

typedef struct {
    Worker *workers;
    Process *processes;
    size_t count;
} Lockstep;

// With a null step, starts the processes.
static void take_turns(const Lockstep *lockstep, const uint32_t *step) {
    const uint32_t *order = shuffled_order(lockstep->count);
    for (const uint32_t *index = order; index < order + lockstep->count; ++index) {
        Worker *worker = &lockstep->workers[*index];
        Process *process = &lockstep->processes[*index];
        if (worker->failure) {
            continue;
        }
        if (step) {
            channel_send(process, step, sizeof *step);
        } else {
            Launch launch = worker_launch(worker, "--lockstep");
            launch.fresh_copy = true;
            *process = process_start(&launch);
        }
        char answer = 0;
        worker_read(worker, process, &answer, 1);
    }
    memory_free(order);
}

static void collect(Worker *worker, Process *process, RoundResult *result) {
    uint32_t frames = worker->spec->frames;
    uint32_t *frame_ns = result->frame_ns ? result->frame_ns : NEW(uint32_t, frames);
    *result = (RoundResult){.frame_ns = result->frame_ns};
    channel_send(process, &frames, sizeof frames);
    if (worker_read(worker, process, frame_ns, frames * sizeof *frame_ns) &&
        worker_finish(worker, process, &result->reported) &&
        result->reported.checksum != worker->checksum) {
        worker->failure = "a timed pass gave another checksum than the counting pass";
    }
    result->reported.facts = (Params){0};
    result->total_ns = result->reported.metrics[METRIC_TOTAL];
    for (uint32_t frame = 0; frame < frames; ++frame) {
        result->wall_ns += frame_ns[frame];
    }
}

static void play_in_lockstep(Worker *workers, size_t count, double slice_frames,
                             RoundResult *results) {
    uint32_t frames = workers->spec->frames;
    Lockstep lockstep = {.workers = workers, .processes = NEW(Process, count), .count = count};
    uint32_t frame = 0;
    take_turns(&lockstep, NULL);
    take_turns(&lockstep, &frame);
    while (frame < frames) {
        double stretch = 1 + random_below(1000) / 1000.0;
        frame = (uint32_t)fmin(frame + fmax(1, ceil(slice_frames * stretch)), frames);
        take_turns(&lockstep, &frame);
    }
    for (size_t index = 0; index < count; ++index) {
        if (!workers[index].failure) {
            collect(&workers[index], &lockstep.processes[index], &results[index]);
        }
    }
}

static void play_tape(Worker *worker, RoundResult *result) {
    PlayerResults results = {0};
    if (worker->failure || !worker_play_tape(worker, PASS_TIME, &results, &result->reported)) {
        return;
    }
    result->reported.facts = (Params){0};
    result->total_ns = result->wall_ns = result->reported.metrics[METRIC_TOTAL];
    for (size_t frame = 0; result->frame_ns && frame < results.frame_ns.count; ++frame) {
        result->frame_ns[frame] = (uint32_t)fmin(results.frame_ns.items[frame], UINT32_MAX);
    }
}

static size_t count_failed(const Worker *workers, size_t count) {
    size_t failed = 0;
    for (size_t index = 0; index < count; ++index) {
        failed += workers[index].failure != NULL;
    }
    return failed;
}

// Each core of a shared machine has slow spells of its own, so programs are best compared on one.
// But C#'s collectors have threads, and so may a user's player.
static bool needs_all_cores(const RunSpec *spec) {
    return spec->runtime ? spec->runtime->all_cores : spec->cost.threaded;
}

void round_play(Worker *workers, size_t count, Samples earlier_ns, RoundResult *results) {
    const RunSpec *spec = workers->spec;
    MemoryMark mark = memory_mark();
    size_t failed_before = count_failed(workers, count);
    pin_to_one_core(!needs_all_cores(spec));
    if (run_spec_alternates(spec)) {
        const uint32_t *order = shuffled_order(count);
        for (const uint32_t *index = order; index < order + count; ++index) {
            if (spec->runtime) {
                play_tape(&workers[*index], &results[*index]);
            } else {
                play_in_lockstep(&workers[*index], 1, spec->frames, &results[*index]);
            }
        }
    } else {
        double total_ns = earlier_ns.count > 0 ? median(earlier_ns) : spec->cost.seconds * 1e9;
        double warmed_bytes = workers->warms ? fmin(spec->cost.bytes, WORKER_WARMS_BYTES) : 0;
        double slice_ns = fmax(MIN_SLICE_NS, warmed_bytes * WARMING_NS_PER_BYTE);
        play_in_lockstep(workers, count, slice_ns / total_ns * spec->frames, results);
    }
    // A new failure's message is among what this round took.
    if (count_failed(workers, count) == failed_before) {
        memory_free_since(mark);
    }
}
