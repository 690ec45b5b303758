#include "measure/execute/count.h"

#include <inttypes.h>
#include <math.h>

#include "protocol/worker.h"

static bool receive_frames(const Match *match, Player *player, Process *process, Counted *counted) {
    for (uint32_t frame = 0; frame < match->frames; ++frame) {
        FrameCount count;
        if (!match_receive(match, player, process, &count, sizeof count)) {
            return false;
        }
        LIST_PUSH(counted->digests, count.digest);
        LIST_PUSH(counted->frames,
                  (Frame){.allocations = (double)count.allocations,
                          .frees = (double)count.frees,
                          .allocated_bytes = (double)count.allocated_bytes,
                          .held_bytes = (double)count.held_bytes,
                          .live = (double)count.live,
                          .idle = count.idle == UINT64_MAX ? NAN : (double)count.idle});
    }
    return true;
}

static bool receive_kinds(const Match *match, Player *player, Process *process, Counted *counted) {
    FOR_EACH (name, match->kinds) {
        KindCount count;
        if (!match_receive(match, player, process, &count, sizeof count)) {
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
    item->acquires = (double)totals->acquires;
    item->releases = (double)totals->releases;
    item->peak_live = (double)totals->peak_live;
    item->setup_allocations = (double)totals->setup_allocations;
    item->teardown_allocations = (double)totals->teardown_allocations;
    item->peak_bytes = (double)totals->peak_bytes;
    item->final_bytes = LIST_LAST(counted->frames)->held_bytes;
    item->play_allocations = item->play_frees = item->play_bytes = 0;
    FOR_EACH (frame, counted->frames) {
        item->play_allocations += frame->allocations;
        item->play_frees += frame->frees;
        item->play_bytes += frame->allocated_bytes;
    }
    for (size_t i = 0; i < totals->fact_count && i < CENSUS_MOST_FACTS; ++i) {
        params_set(&item->facts, text_format("%.*s", FACT_KEY_SIZE, totals->facts[i].key),
                   text_format("%.12g", totals->facts[i].value));
    }
}

Counted count_pass(const Match *match, Player *player, Digests expected, Case *item) {
    Counted counted = {0};
    CountTotals totals;
    Launch launch = match_launch(match, player, "--count");
    Process process = process_start(&launch);
    if (receive_frames(match, player, &process, &counted) &&
        receive_kinds(match, player, &process, &counted) &&
        match_receive(match, player, &process, &totals, sizeof totals) &&
        match_finish(match, player, &process) && counted.frames.count > 0) {
        record(&totals, &counted, item);
        player->checksum = totals.checksum;
    }
    for (size_t frame = 0; frame < expected.count && frame < counted.digests.count; ++frame) {
        if (counted.digests.items[frame] != expected.items[frame]) {
            player->failure = text_format(
                "its digest differs from that of " BASELINE ", first at frame %zu%s%s", frame,
                player->died ? "; then " : "", player->died ? player->failure : "");
            break;
        }
    }
    return counted;
}

void counted_drop(Counted *counted) {
    memory_drop(counted->frames.items);
    memory_drop(counted->digests.items);
    counted->frames = (FrameSeries){0};
    counted->digests = (Digests){0};
}
