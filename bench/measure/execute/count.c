#include "measure/execute/count.h"

#include <inttypes.h>
#include <sys/prctl.h>

#include "protocol/worker.h"

static bool receive_frames(Worker *worker, Process *process, Counted *counted) {
    for (uint32_t i = 0; i < worker->spec->frames; ++i) {
        FrameCount count;
        if (!worker_read(worker, process, &count, sizeof count)) {
            return false;
        }
        Frame frame = frame_new();
        frame.allocations = (double)count.allocations;
        frame.frees = (double)count.frees;
        frame.allocated_bytes = (double)count.allocated_bytes;
        frame.held_bytes = (double)count.held_bytes;
        frame.live = (double)count.live;
        frame.idle = count.idle == UINT64_MAX ? NAN : (double)count.idle;
        LIST_PUSH(counted->frames, frame);
        LIST_PUSH(counted->digests, count.digest);
    }
    return true;
}

static bool receive_kinds(Worker *worker, Process *process, Counted *counted) {
    static const char *const POOLING[] = {
        [POOLING_NONE] = "none", [POOLING_SPLIT] = "split", [POOLING_TOGETHER] = "together"};
    FOR_EACH (planned, worker->spec->kinds) {
        KindCount count;
        if (!worker_read(worker, process, &count, sizeof count)) {
            return false;
        }
        KindUse kind = {.name = planned->name,
                        .note = planned->note,
                        .size = (double)count.size,
                        .align = (double)count.align,
                        .bytes = (double)count.size,
                        .acquires = (double)count.acquires,
                        .peak_live = (double)count.peak_live,
                        .p99_live = (double)count.p99_live,
                        .peak_acquires = (double)count.peak_acquires,
                        .peak_releases = (double)count.peak_releases,
                        .pooling = POOLING[count.pooling % COUNT_OF(POOLING)]};
        while (kind.components.count < count.component_count) {
            PartCount part;
            if (!worker_read(worker, process, &part, sizeof part)) {
                return false;
            }
            kind.bytes += (double)part.size;
            LIST_PUSH(kind.components,
                      (KindPart){.name = text_format("%.*s", (int)sizeof part.name, part.name),
                                 .size = (double)part.size,
                                 .align = (double)part.align});
        }
        LIST_PUSH(counted->kinds, kind);
    }
    return true;
}

static double at_frame(Samples series, size_t frame) {
    return frame < series.count ? series.items[frame] : NAN;
}

// A player counts only the game's own objects, so a frame with bytes and no object has at least one
// of the pool's. Adds those to the frames, and returns how many there are.
static double count_garbage(PlayerResults *results) {
    LIST_OF(size_t) frames = {0};
    double bytes = 0;
    for (size_t i = 0; i < results->allocations.count; ++i) {
        if (results->allocations.items[i] == 0 && at_frame(results->allocated_bytes, i) > 0) {
            bytes += results->allocated_bytes.items[i];
            LIST_PUSH(frames, i);
        }
    }
    if (bytes <= RUNTIME_OWN_BYTES) {
        return 0;
    }
    FOR_EACH (frame, frames) {
        results->allocations.items[*frame] = 1;
    }
    return (double)frames.count;
}

static Counted count_player(Worker *worker, Case *item) {
    const Recording *recording = worker->spec->recording;
    Counted counted = {.kinds = worker->spec->kinds};
    PlayerResults results = {0};
    Reported reported;
    if (!worker_play_tape(worker, PASS_CHECK, &results, &reported)) {
        return counted;
    }
    reported.metrics[METRIC_ACQUIRES] = recording->tape.spawns;
    reported.metrics[METRIC_RELEASES] = recording->releases;
    reported.metrics[METRIC_PEAK_LIVE] = recording->tape.peak_live;
    reported.metrics[METRIC_PLAY_ALLOCATIONS] += count_garbage(&results);
    reported_store(&reported, item);
    item->digest = tape_digest_text(results.digests);
    for (size_t i = 0; i < worker->spec->frames; ++i) {
        Frame frame = frame_new();
        frame.live = at_frame(recording->live, i);
        frame.allocations = at_frame(results.allocations, i);
        frame.allocated_bytes = at_frame(results.allocated_bytes, i);
        frame.objects = at_frame(results.objects, i);
        LIST_PUSH(counted.frames, frame);
    }
    return counted;
}

Counted count_worker(Worker *worker, Digests expected, Case *item) {
    if (worker->spec->runtime) {
        return count_player(worker, item);
    }
    Counted counted = {0};
    Reported reported;
    Launch launch = worker_launch(worker, "--count");
    Process process = process_start(&launch);
    if (receive_frames(worker, &process, &counted) && receive_kinds(worker, &process, &counted) &&
        worker_finish(worker, &process, &reported) && counted.digests.count > 0) {
        reported_store(&reported, item);
        item->digest = text_format("%016" PRIx64, *LIST_LAST(counted.digests));
        worker->checksum = reported.checksum;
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

void count_memory(Worker *worker, Case *item) {
    if (worker->failure || worker->spec->runtime) {
        return;
    }
    // With huge pages memory would come in steps of 2 MiB. A child inherits the setting.
    bool was_disabled = prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0) > 0;
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    Launch launch = worker_launch(worker, "--memory");
    Process process = process_start(&launch);
    prctl(PR_SET_THP_DISABLE, was_disabled, 0, 0, 0);
    Reported reported;
    if (worker_finish(worker, &process, &reported)) {
        reported_store(&reported, item);
    }
}
