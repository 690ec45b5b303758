#include "measure/execute/lockstep.h"

#include <math.h>

#include "analysis/statistics.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"
#include "protocol/worker.h"

// Shorter, and handing over would dominate; longer, and the machine's speed would drift. Lengths
// vary, so that no frame is always the one that starts with another player's caches.
enum { MIN_SLICE_NS = 500000, SLICE_SPREAD_NS = 500000 };

typedef struct {
    const RunSpec *spec;
    Worker *workers;
    Process *processes;
    size_t count;
} Table;

static void await_answer(const Table *table, size_t index) {
    char answer = 0;
    run_spec_receive(table->spec, &table->workers[index], &table->processes[index], &answer, 1);
}

static void start_all(const Table *table) {
    const uint32_t *order = shuffled_order(table->count);
    for (const uint32_t *index = order; index < order + table->count; ++index) {
        if (!table->workers[*index].failure) {
            Launch launch = run_spec_launch(table->spec, &table->workers[*index], "--lockstep");
            table->processes[*index] = process_start(&launch);
            await_answer(table, *index);
        }
    }
}

static void step_all(const Table *table, uint32_t step) {
    const uint32_t *order = shuffled_order(table->count);
    for (const uint32_t *index = order; index < order + table->count; ++index) {
        if (!table->workers[*index].failure) {
            channel_send(&table->processes[*index], &step, sizeof step);
            await_answer(table, *index);
        }
    }
    memory_free(order);
}

static void collect(const Table *table, size_t index, RoundResult *result) {
    const RunSpec *spec = table->spec;
    Worker *worker = &table->workers[index];
    Process *process = &table->processes[index];
    uint32_t *frame_ns = result->frame_ns ? result->frame_ns : NEW(uint32_t, spec->frames);
    RoundTotals totals = {0};
    channel_send(process, &spec->frames, sizeof spec->frames);
    if (run_spec_receive(spec, worker, process, &totals, sizeof totals) &&
        run_spec_receive(spec, worker, process, frame_ns, spec->frames * sizeof *frame_ns) &&
        run_spec_finish(spec, worker, process) && totals.checksum != worker->checksum) {
        worker->failure = "a timed pass gave another checksum than the counting pass";
    }
    *result = (RoundResult){.load_ns = (double)totals.load_ns,
                            .background_ns = (double)totals.background_ns,
                            .resident_bytes = (double)totals.resident_bytes,
                            .minor_faults = (double)totals.minor_faults,
                            .frame_ns = result->frame_ns};
    for (uint32_t frame = 0; frame < spec->frames; ++frame) {
        result->wall_ns += frame_ns[frame];
        result->worst_ns = fmax(result->worst_ns, frame_ns[frame]);
    }
    result->total_ns = result->wall_ns - (double)totals.preempted_ns;
}

static void play(const RunSpec *spec, Worker *workers, size_t count, double frame_ns,
                 RoundResult *results) {
    Table table = {spec, workers, NEW(Process, count), count};
    start_all(&table);
    step_all(&table, 0);
    for (uint32_t frame = 0; frame < spec->frames;) {
        double slice_ns = MIN_SLICE_NS + random_below(SLICE_SPREAD_NS);
        frame = (uint32_t)fmin(frame + fmax(1, ceil(slice_ns / frame_ns)), spec->frames);
        step_all(&table, frame);
    }
    for (size_t index = 0; index < count; ++index) {
        if (!workers[index].failure) {
            collect(&table, index, &results[index]);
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

void lockstep_round(const RunSpec *spec, Worker *workers, size_t count, Samples earlier_ns,
                    RoundResult *results) {
    MemoryMark mark = memory_mark();
    size_t failed_before = count_failed(workers, count);
    pin_to_one_core(!spec->cost.threaded);
    if (spec->cost.threaded) {
        const uint32_t *order = shuffled_order(count);
        for (const uint32_t *index = order; index < order + count; ++index) {
            play(spec, &workers[*index], 1, 0, &results[*index]);
        }
    } else {
        double total_ns = earlier_ns.count > 0 ? median(earlier_ns) : spec->cost.seconds * 1e9;
        play(spec, workers, count, total_ns / spec->frames, results);
    }
    // A new failure's message is among what this round took.
    if (count_failed(workers, count) == failed_before) {
        memory_free_since(mark);
    }
}
