#include "measure/execute/lockstep.h"

#include <math.h>

#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"
#include "protocol/worker.h"

// Shorter, and handing over would dominate; longer, and the machine's speed would drift. Lengths
// vary, so that no frame is always the one that starts with another player's caches.
enum { LEAST_SLICE_NS = 500000, SLICE_SPREAD_NS = 500000 };

typedef struct {
    const Match *match;
    Player *players;
    Process *processes;
    size_t count;
} Table;

static void await_answer(const Table *table, size_t seat) {
    char answer = 0;
    match_receive(table->match, &table->players[seat], &table->processes[seat], &answer, 1);
}

static void start_all(const Table *table) {
    const uint32_t *order = shuffled_order(table->count);
    for (const uint32_t *seat = order; seat < order + table->count; ++seat) {
        if (!table->players[*seat].failure) {
            Launch launch = match_launch(table->match, &table->players[*seat], "--lockstep");
            table->processes[*seat] = process_start(&launch);
            await_answer(table, *seat);
        }
    }
}

static void step_all(const Table *table, uint32_t step) {
    const uint32_t *order = shuffled_order(table->count);
    for (const uint32_t *seat = order; seat < order + table->count; ++seat) {
        if (!table->players[*seat].failure) {
            channel_send(&table->processes[*seat], &step, sizeof step);
            await_answer(table, *seat);
        }
    }
    memory_drop(order);
}

static void collect(const Table *table, size_t seat, RoundResult *result) {
    const Match *match = table->match;
    Player *player = &table->players[seat];
    Process *process = &table->processes[seat];
    uint32_t *frame_ns = result->frame_ns ? result->frame_ns : NEW(uint32_t, match->frames);
    RoundTotals totals = {0};
    channel_send(process, &match->frames, sizeof match->frames);
    if (match_receive(match, player, process, &totals, sizeof totals) &&
        match_receive(match, player, process, frame_ns, match->frames * sizeof *frame_ns) &&
        match_finish(match, player, process) && totals.checksum != player->checksum) {
        player->failure = "a timed pass gave another checksum than the counting pass";
    }
    *result = (RoundResult){.load_ns = (double)totals.load_ns,
                            .background_ns = (double)totals.background_ns,
                            .resident_bytes = (double)totals.resident_bytes,
                            .minor_faults = (double)totals.minor_faults,
                            .frame_ns = result->frame_ns};
    for (uint32_t frame = 0; frame < match->frames; ++frame) {
        result->wall_ns += frame_ns[frame];
        result->worst_ns = fmax(result->worst_ns, frame_ns[frame]);
    }
    result->total_ns = result->wall_ns - (double)totals.preempted_ns;
}

static void play(const Match *match, Player *players, size_t count, double frame_ns,
                 RoundResult *results) {
    Table table = {match, players, NEW(Process, count), count};
    start_all(&table);
    step_all(&table, 0);
    for (uint32_t frame = 0; frame < match->frames;) {
        double slice_ns = LEAST_SLICE_NS + random_below(SLICE_SPREAD_NS);
        frame = (uint32_t)fmin(frame + fmax(1, ceil(slice_ns / frame_ns)), match->frames);
        step_all(&table, frame);
    }
    for (size_t seat = 0; seat < count; ++seat) {
        if (!players[seat].failure) {
            collect(&table, seat, &results[seat]);
        }
    }
}

static size_t count_failed(const Player *players, size_t count) {
    size_t failed = 0;
    for (size_t seat = 0; seat < count; ++seat) {
        failed += players[seat].failure != NULL;
    }
    return failed;
}

void lockstep_round(const Match *match, Player *players, size_t count, Samples earlier_ns,
                    RoundResult *results) {
    MemoryMark mark = memory_mark();
    size_t failed_before = count_failed(players, count);
    pin_to_one_core(!match->cost.threaded);
    if (match->cost.threaded) {
        const uint32_t *order = shuffled_order(count);
        for (const uint32_t *seat = order; seat < order + count; ++seat) {
            play(match, &players[*seat], 1, 0, &results[*seat]);
        }
    } else {
        double total_ns = earlier_ns.count > 0 ? median(earlier_ns) : match->cost.seconds * 1e9;
        play(match, players, count, total_ns / match->frames, results);
    }
    // A new failure's message is among what this round took.
    if (count_failed(players, count) == failed_before) {
        memory_drop_since(mark);
    }
}
