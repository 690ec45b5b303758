#include "measure/execute/count.h"

#include <inttypes.h>
#include <math.h>

#include "protocol/worker.h"

static bool receive_frames(const RunSpec *spec, Worker *worker, Process *process,
                           Counted *counted) {
    for (uint32_t frame = 0; frame < spec->frames; ++frame) {
        FrameCount count;
        if (!run_spec_receive(spec, worker, process, &count, sizeof count)) {
            return false;
        }
        LIST_PUSH(counted->digests, count.digest);
        LIST_PUSH(counted->frames,
                  (Frame){.allocations = (double)count.allocations,
                          .frees = (double)count.frees,
                          .allocated_bytes = (double)count.allocated_bytes,
                          .held_bytes = (double)count.held_bytes,
                          .live = (double)count.live,
                          .idle = count.idle == UINT64_MAX ? NAN : (double)count.idle,
                          .raw_ns = NAN,
                          .objects = NAN});
    }
    return true;
}

static bool receive_kinds(const RunSpec *spec, Worker *worker, Process *process, Counted *counted) {
    FOR_EACH (name, spec->kinds) {
        KindCount count;
        if (!run_spec_receive(spec, worker, process, &count, sizeof count)) {
            return false;
        }
        LIST_PUSH(counted->kinds, (KindUse){.name = *name,
                                            .size = (double)count.size,
                                            .align = (double)count.align,
                                            .bytes = (double)count.bytes,
                                            .acquires = (double)count.acquires,
                                            .peak_live = (double)count.peak_live,
                                            .p99_live = (double)count.p99_live});
    }
    return true;
}

static void record(const CountTotals *totals, const Counted *counted, Case *item) {
    item->digest = text_format("%016" PRIx64, *LIST_LAST(counted->digests));
    item->metrics[METRIC_ACQUIRES].value = (double)totals->acquires;
    item->metrics[METRIC_RELEASES].value = (double)totals->releases;
    item->metrics[METRIC_PEAK_LIVE].value = (double)totals->peak_live;
    item->metrics[METRIC_SETUP_ALLOCATIONS].value = (double)totals->setup_allocations;
    item->metrics[METRIC_TEARDOWN_ALLOCATIONS].value = (double)totals->teardown_allocations;
    item->metrics[METRIC_PEAK_BYTES].value = (double)totals->peak_bytes;
    item->metrics[METRIC_FINAL_BYTES].value = LIST_LAST(counted->frames)->held_bytes;
    item->metrics[METRIC_PLAY_ALLOCATIONS].value = item->metrics[METRIC_PLAY_FREES].value =
        item->metrics[METRIC_PLAY_BYTES].value = 0;
    FOR_EACH (frame, counted->frames) {
        item->metrics[METRIC_PLAY_ALLOCATIONS].value += frame->allocations;
        item->metrics[METRIC_PLAY_FREES].value += frame->frees;
        item->metrics[METRIC_PLAY_BYTES].value += frame->allocated_bytes;
    }
    for (size_t i = 0; i < totals->fact_count && i < GAME_MAX_FACTS; ++i) {
        params_set(&item->facts, text_format("%.*s", FACT_KEY_SIZE, totals->facts[i].key),
                   text_format("%.12g", totals->facts[i].value));
    }
}

Counted count_pass(const RunSpec *spec, Worker *worker, Digests expected, Case *item) {
    Counted counted = {0};
    CountTotals totals;
    Launch launch = run_spec_launch(spec, worker, "--count");
    Process process = process_start(&launch);
    if (receive_frames(spec, worker, &process, &counted) &&
        receive_kinds(spec, worker, &process, &counted) &&
        run_spec_receive(spec, worker, &process, &totals, sizeof totals) &&
        run_spec_finish(spec, worker, &process) && counted.frames.count > 0) {
        record(&totals, &counted, item);
        worker->checksum = totals.checksum;
    }
    for (size_t frame = 0; frame < expected.count && frame < counted.digests.count; ++frame) {
        if (counted.digests.items[frame] != expected.items[frame]) {
            worker->failure = text_format(
                "its digest differs from that of " BASELINE ", first at frame %zu%s%s", frame,
                worker->died ? "; then " : "", worker->died ? worker->failure : "");
            break;
        }
    }
    return counted;
}

void counted_free(Counted *counted) {
    memory_free(counted->frames.items);
    memory_free(counted->digests.items);
    counted->frames = (FrameSeries){0};
    counted->digests = (Digests){0};
}
