#include "measure/execute/rounds.h"

#include <math.h>
#include <unistd.h>

#include "analysis/looks.h"
#include "analysis/summary.h"
#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"
#include "formats/run/run_files.h"
#include "measure/execute/count.h"
#include "measure/execute/frame_log.h"
#include "measure/execute/lockstep.h"
#include "protocol/clock.h"

// Each frame's time is kept for as many rounds as fit, to take its median from.
enum { LEAST_KEPT_ROUNDS = 3 };
static const size_t KEPT_BYTES = 64 * MIB;
// An interval is tight within this much either way, or within this share of a large difference.
static const double TIGHT_MARGIN = 0.0075;
static const double TIGHT_SHARE = 0.04;
// A group far slower than was foreseen makes do with the fewest rounds that give an interval.
static const double OVERTIME_SECONDS = 60;

typedef struct {
    Heat heat;
    size_t rounds;
    FrameLog *logs; // one for each case
    double seconds;
    bool done;
} Standing;

size_t least_rounds(bool quick) {
    return quick ? 5 : 8;
}

static size_t bytes_per_round(const Heat *heat) {
    return heat->group->cases.count * heat->match->frames * sizeof(uint32_t);
}

size_t heats_that_fit(const Heat *heats, size_t count) {
    size_t fitting = 1;
    for (size_t bytes = bytes_per_round(heats); fitting < count; ++fitting) {
        bytes += bytes_per_round(&heats[fitting]);
        if (bytes * MOST_KEPT_ROUNDS / 4 > KEPT_BYTES) {
            break;
        }
    }
    return fitting;
}

static void require_baseline(const Heat *heat) {
    const Player *control = &heat->players[heat->group->cases.count];
    const char *failure = heat->players[0].failure ? heat->players[0].failure : control->failure;
    if (failure) {
        die(STATUS_CANNOT_TELL, "cannot measure %s: with " BASELINE ", %s",
            group_label(heat->group), failure);
    }
}

static const char *frames_name(const Heat *heat, size_t seat) {
    return text_format("frames-%.0f-%s%zu", heat->group->purpose.order,
                       heat->warmed ? "warmed-" : "", seat);
}

// The counts wait on disk for their times: all cases' at once could be too many to hold.
static void count_heat(const Heat *heat) {
    Group *group = heat->group;
    Digests expected = {0};
    for (size_t seat = 0; seat < group->cases.count; ++seat) {
        if (heat->players[seat].failure) {
            continue;
        }
        Counted counted =
            count_pass(heat->match, &heat->players[seat], expected, &group->cases.items[seat]);
        require_baseline(heat);
        file_write(path_join(scratch_folder(), frames_name(heat, seat)), counted.frames.items,
                   counted.frames.count * sizeof(Frame));
        if (seat == 0) {
            group->kinds.items = counted.kinds.items;
            group->kinds.count = counted.kinds.count;
            expected = counted.digests;
            counted.digests = (Digests){0};
        }
        counted_drop(&counted);
    }
    memory_drop(expected.items);
    for (size_t seat = 1; seat <= group->cases.count; ++seat) {
        heat->players[seat].checksum = heat->players[0].checksum;
    }
}

static void play_round(Standing *standing) {
    const Heat *heat = &standing->heat;
    Group *group = heat->group;
    size_t cases = group->cases.count;
    RoundResult *results = NEW(RoundResult, cases + 1);
    for (size_t seat = 0; seat < cases; ++seat) {
        results[seat].frame_ns = frame_log_next(&standing->logs[seat]);
    }
    double started = clock_seconds();
    lockstep_round(heat->match, heat->players, cases + 1, group->cases.items[0].total_ns, results);
    standing->seconds += clock_seconds() - started;
    ++standing->rounds;
    require_baseline(heat);
    for (size_t seat = 0; seat < cases; ++seat) {
        Case *item = &group->cases.items[seat];
        item->failure = heat->players[seat].failure;
        if (!item->failure) {
            LIST_PUSH(item->total_ns, results[seat].total_ns);
            LIST_PUSH(item->load_ns, results[seat].load_ns);
            LIST_PUSH(item->worst_ns, results[seat].worst_ns);
            LIST_PUSH(item->background_ns, results[seat].background_ns);
            LIST_PUSH(item->resident_bytes, results[seat].resident_bytes);
            LIST_PUSH(item->minor_faults, results[seat].minor_faults);
        }
    }
    LIST_PUSH(group->control_ns, results[cases].total_ns);
    memory_drop(results);
}

static bool is_tight(Group *group, double tolerance) {
    summarize_group(group, tolerance);
    FOR_EACH (item, group->cases) {
        double margin = log(item->ratio.high / item->ratio.low) / 2;
        if (!item->failure &&
            !(margin <= fmax(TIGHT_MARGIN, TIGHT_SHARE * fabs(log(item->ratio.value))))) {
            return false;
        }
    }
    return true;
}

static bool is_done(const Run *run, const Standing *standing) {
    const Heat *heat = &standing->heat;
    double overtime = standing->seconds - heat->match->seconds;
    // A study also compares its points with each other, so it uses all its time.
    return standing->rounds >= MOST_ROUNDS ||
           (standing->rounds >= least_rounds(run->quick) && overtime >= 0) ||
           (standing->rounds >= LEAST_KEPT_ROUNDS && overtime >= OVERTIME_SECONDS) ||
           (!heat->group->purpose.study && is_look(standing->rounds) &&
            is_tight(heat->group, run->tolerance));
}

static void store_frames(const Run *run, const Standing *standing, size_t seat) {
    Case *item = &standing->heat.group->cases.items[seat];
    const char *name = frames_name(&standing->heat, seat);
    item->frames_file = text_format("samples/%s.csv.gz", name);
    const char *waiting = path_join(scratch_folder(), name);
    Buffer counts = {0};
    Error error = {0};
    if (!file_read(waiting, SIZE_MAX, &counts, &error)) {
        die(STATUS_CANNOT_TELL, "%s", error.message);
    }
    unlink(waiting);
    FrameSeries frames = {(Frame *)counts.chars, counts.length / sizeof(Frame)};
    frame_log_medians(&standing->logs[seat], frames);
    frames_write(run, item, frames);
    memory_drop(counts.chars);
}

static double share_done(const Run *run, const Standing *standings, size_t count) {
    double done = 0;
    for (const Standing *standing = standings; standing < standings + count; ++standing) {
        done += standing->done ? 1
                               : fmin(standing->seconds / standing->heat.match->seconds,
                                      (double)standing->rounds / (double)least_rounds(run->quick));
    }
    return done / (double)count;
}

void rounds_measure(const Run *run, const Heat *heats, size_t count) {
    size_t round_bytes = 1;
    for (size_t i = 0; i < count; ++i) {
        round_bytes += bytes_per_round(&heats[i]);
    }
    size_t fitting = KEPT_BYTES / round_bytes;
    size_t kept = (size_t)fmin(fmax((double)fitting, LEAST_KEPT_ROUNDS), MOST_KEPT_ROUNDS);
    Standing *standings = NEW(Standing, count);
    for (size_t i = 0; i < count; ++i) {
        count_heat(&heats[i]);
        size_t cases = heats[i].group->cases.count;
        standings[i] = (Standing){.heat = heats[i], .logs = NEW(FrameLog, cases)};
        for (size_t seat = 0; seat < cases; ++seat) {
            standings[i].logs[seat] = frame_log_make(heats[i].match->frames, kept);
        }
        progress_update(0);
    }
    for (size_t left = count; left > 0;) {
        for (Standing *standing = standings; standing < standings + count; ++standing) {
            if (!standing->done) {
                play_round(standing);
                standing->done = is_done(run, standing);
                left -= standing->done;
                progress_update(share_done(run, standings, count));
            }
        }
    }
    for (Standing *standing = standings; standing < standings + count; ++standing) {
        for (size_t seat = 0; seat < standing->heat.group->cases.count; ++seat) {
            if (!standing->heat.players[seat].failure) {
                store_frames(run, standing, seat);
            }
            memory_drop(standing->logs[seat].frame_ns);
        }
    }
}
