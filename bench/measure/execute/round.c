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
// A player takes long to start, so it plays a short game again until this much has been timed.
static const double MIN_PLAYED_NS = 100e6;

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

static uint32_t end_of_slice(uint32_t frame, double slice_frames, uint32_t frames) {
    double stretch = 1 + random_below(1000) / 1000.0;
    return (uint32_t)fmin(frame + fmax(1, ceil(slice_frames * stretch)), frames);
}

static void play_in_lockstep(Worker *workers, size_t count, double slice_frames,
                             RoundResult *results) {
    uint32_t frames = workers->spec->frames;
    Lockstep lockstep = {.workers = workers, .processes = NEW(Process, count), .count = count};
    uint32_t frame = 0;
    take_turns(&lockstep, NULL);
    take_turns(&lockstep, &frame);
    while (frame < frames) {
        frame = end_of_slice(frame, slice_frames, frames);
        take_turns(&lockstep, &frame);
    }
    for (size_t index = 0; index < count; ++index) {
        if (!workers[index].failure) {
            collect(&workers[index], &lockstep.processes[index], &results[index]);
        }
    }
}

static void collect_tape(Worker *worker, Playing *playing, RoundResult *result) {
    PlayerResults results = {0};
    if (!worker_finish_tape(worker, playing, &results, &result->reported)) {
        return;
    }
    result->reported.facts = (Params){0};
    result->wall_ns = result->reported.metrics[METRIC_TOTAL];
    double played = player_figure(&results, "played_ns");
    result->total_ns = played > 0 ? played : result->wall_ns;
    result->reported.metrics[METRIC_TOTAL] = result->total_ns;
    for (size_t frame = 0; result->frame_ns && frame < results.frame_ns.count; ++frame) {
        result->frame_ns[frame] = (uint32_t)fmin(results.frame_ns.items[frame], UINT32_MAX);
    }
}

static void play_tape(Worker *worker, RoundResult *result) {
    if (!worker->failure) {
        Playing playing = worker_start_tape(worker, PASS_TIME);
        collect_tape(worker, &playing, result);
    }
}

// One that does not answer has failed, and collecting it says how.
static void await_player(Worker *worker, Playing *playing, RoundResult *result) {
    if (!player_await(&worker->player, playing)) {
        collect_tape(worker, playing, result);
        worker->failure = worker->failure ? worker->failure : "its player did not take turns";
    }
}

static void give_turns(Worker *workers, size_t count, uint32_t frame, Playing *playing,
                       RoundResult *results) {
    const uint32_t *order = shuffled_order(count);
    for (const uint32_t *index = order; index < order + count; ++index) {
        if (!workers[*index].failure) {
            player_give_turn(&playing[*index], frame);
            await_player(&workers[*index], &playing[*index], &results[*index]);
        }
    }
    memory_free(order);
}

// The length of turns moves a ratio a little, so the first round must not go by a guess.
static double trial_play_ns(Worker *worker) {
    RoundResult result = {0};
    play_tape(worker, &result);
    return result.total_ns;
}

// Players start side by side on all cores, so that a collector has the threads that it would have
// in a game. Then their main threads share one.
static void play_tapes_in_turns(Worker *workers, size_t count, double total_ns,
                                RoundResult *results) {
    Playing *playing = NEW(Playing, count);
    pin_to_one_core(false);
    for (size_t index = 0; index < count; ++index) {
        if (!workers[index].failure) {
            playing[index] = worker_start_tape(&workers[index], PASS_TURNS);
        }
    }
    pin_to_one_core(true);
    for (size_t index = 0; index < count; ++index) {
        if (!workers[index].failure) {
            await_player(&workers[index], &playing[index], &results[index]);
        }
        if (!workers[index].failure) {
            share_cores_with(playing[index].process.id);
        }
    }
    const Runtime *runtime = workers->spec->runtime;
    uint32_t frames = workers->spec->frames;
    double slice_frames = fmin(runtime->turn_ms * 1e6 / total_ns, 1) * frames;
    int plays = (int)fmax(1, fmin(ceil(MIN_PLAYED_NS / total_ns), runtime->max_plays));
    for (int play = 0; play < plays; ++play) {
        for (uint32_t frame = 0, done = 0; done < frames;) {
            give_turns(workers, count, frame, playing, results);
            done = frame;
            frame = end_of_slice(frame, slice_frames, frames);
        }
    }
    // Pauses and costs are measured after the game, and those of the control are never read.
    for (size_t index = 0; index < count; ++index) {
        if (!workers[index].failure) {
            bool is_control = index > 0 && workers[index].strategy == workers->strategy;
            player_give_turn(&playing[index], frames + is_control);
            collect_tape(&workers[index], &playing[index], &results[index]);
        }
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
    bool is_first = earlier_ns.count == 0;
    double total_ns = is_first ? spec->cost.seconds * 1e9 : median(earlier_ns);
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
    } else if (spec->runtime) {
        play_tapes_in_turns(workers, count, is_first ? trial_play_ns(workers) : total_ns, results);
    } else {
        double warmed_bytes = workers->warms ? fmin(spec->cost.bytes, WORKER_WARMS_BYTES) : 0;
        double slice_ns = fmax(MIN_SLICE_NS, warmed_bytes * WARMING_NS_PER_BYTE);
        play_in_lockstep(workers, count, slice_ns / total_ns * spec->frames, results);
    }
    // A new failure's message is among what this round took.
    if (count_failed(workers, count) == failed_before) {
        memory_free_since(mark);
    }
}
