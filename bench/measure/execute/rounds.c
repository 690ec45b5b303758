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
enum { MIN_KEPT_ROUNDS = 3 };
static const size_t KEPT_BYTES = 64 * MIB;
// An interval is tight within this much either way, or within this share of a large difference.
static const double TIGHT_MARGIN = 0.0075;
static const double TIGHT_SHARE = 0.04;
// A group far slower than was foreseen makes do with the fewest rounds that give an interval.
static const double OVERTIME_SECONDS = 60;

typedef struct {
    GroupRun group_run;
    size_t rounds;
    FrameLog *logs; // one for each case
    double seconds;
    bool done;
} Standing;

size_t min_rounds(bool quick) {
    return quick ? 5 : 8;
}

static size_t bytes_per_round(const GroupRun *group_run) {
    return group_run->group->cases.count * group_run->spec->frames * sizeof(uint32_t);
}

size_t group_runs_that_fit(const GroupRun *group_runs, size_t count) {
    size_t fitting = 1;
    for (size_t bytes = bytes_per_round(group_runs); fitting < count; ++fitting) {
        bytes += bytes_per_round(&group_runs[fitting]);
        if (bytes * MAX_KEPT_ROUNDS / 4 > KEPT_BYTES) {
            break;
        }
    }
    return fitting;
}

static void require_baseline(const GroupRun *group_run) {
    const Worker *control = &group_run->workers[group_run->group->cases.count];
    const char *failure =
        group_run->workers[0].failure ? group_run->workers[0].failure : control->failure;
    if (failure) {
        die(STATUS_CANNOT_TELL, "cannot measure %s: with " BASELINE ", %s",
            group_label(group_run->group), failure);
    }
}

static const char *frames_name(const GroupRun *group_run, size_t index) {
    return text_format("frames-%.0f-%s%zu", group_run->group->context.order,
                       group_run->warmed ? "warmed-" : "", index);
}

// The counts wait on disk for their times: all cases' at once could be too many to hold.
static void count_group_run(const GroupRun *group_run) {
    Group *group = group_run->group;
    Digests expected = {0};
    for (size_t index = 0; index < group->cases.count; ++index) {
        if (group_run->workers[index].failure) {
            continue;
        }
        Counted counted = count_pass(group_run->spec, &group_run->workers[index], expected,
                                     &group->cases.items[index]);
        require_baseline(group_run);
        file_write(path_join(scratch_folder(), frames_name(group_run, index)), counted.frames.items,
                   counted.frames.count * sizeof(Frame));
        if (index == 0) {
            group->kinds.items = counted.kinds.items;
            group->kinds.count = counted.kinds.count;
            expected = counted.digests;
            counted.digests = (Digests){0};
        }
        counted_free(&counted);
    }
    memory_free(expected.items);
    for (size_t index = 1; index <= group->cases.count; ++index) {
        group_run->workers[index].checksum = group_run->workers[0].checksum;
    }
}

static void play_round(Standing *standing) {
    const GroupRun *group_run = &standing->group_run;
    Group *group = group_run->group;
    size_t cases = group->cases.count;
    RoundResult *results = NEW(RoundResult, cases + 1);
    for (size_t index = 0; index < cases; ++index) {
        results[index].frame_ns = frame_log_next(&standing->logs[index]);
    }
    double started = clock_seconds();
    lockstep_round(group_run->spec, group_run->workers, cases + 1,
                   group->cases.items[0].samples[METRIC_TOTAL], results);
    standing->seconds += clock_seconds() - started;
    ++standing->rounds;
    require_baseline(group_run);
    for (size_t index = 0; index < cases; ++index) {
        Case *item = &group->cases.items[index];
        item->failure = group_run->workers[index].failure;
        if (!item->failure) {
            LIST_PUSH(item->samples[METRIC_TOTAL], results[index].total_ns);
            LIST_PUSH(item->samples[METRIC_LOAD], results[index].load_ns);
            LIST_PUSH(item->samples[METRIC_RAW_MAX], results[index].worst_ns);
            LIST_PUSH(item->samples[METRIC_BACKGROUND], results[index].background_ns);
            LIST_PUSH(item->samples[METRIC_RESIDENT_BYTES], results[index].resident_bytes);
            LIST_PUSH(item->samples[METRIC_MINOR_FAULTS], results[index].minor_faults);
        }
    }
    LIST_PUSH(group->control_ns, results[cases].total_ns);
    memory_free(results);
}

static bool is_tight(Group *group, double tolerance) {
    summarize_group(group, tolerance);
    FOR_EACH (item, group->cases) {
        double margin = log(item->metrics[METRIC_RATIO].high / item->metrics[METRIC_RATIO].low) / 2;
        if (!item->failure &&
            !(margin <=
              fmax(TIGHT_MARGIN, TIGHT_SHARE * fabs(log(item->metrics[METRIC_RATIO].value))))) {
            return false;
        }
    }
    return true;
}

static bool is_done(const Run *run, const Standing *standing) {
    const GroupRun *group_run = &standing->group_run;
    double overtime = standing->seconds - group_run->spec->seconds;
    // A study also compares its points with each other, so it uses all its time.
    return standing->rounds >= MAX_ROUNDS ||
           (standing->rounds >= min_rounds(run->quick) && overtime >= 0) ||
           (standing->rounds >= MIN_KEPT_ROUNDS && overtime >= OVERTIME_SECONDS) ||
           (!group_run->group->context.study && is_look(standing->rounds) &&
            is_tight(group_run->group, run->tolerance));
}

static void store_frames(const Run *run, const Standing *standing, size_t index) {
    Case *item = &standing->group_run.group->cases.items[index];
    const char *name = frames_name(&standing->group_run, index);
    item->frames_file = text_format("samples/%s.csv.gz", name);
    const char *waiting = path_join(scratch_folder(), name);
    Buffer counts = {0};
    Error error = {0};
    if (!file_read(waiting, SIZE_MAX, &counts, &error)) {
        die(STATUS_CANNOT_TELL, "%s", error.message);
    }
    unlink(waiting);
    FrameSeries frames = {(Frame *)counts.chars, counts.length / sizeof(Frame)};
    frame_log_medians(&standing->logs[index], frames);
    summarize_frames(standing->group_run.group, item, frames);
    frames_write(run, item, frames);
    memory_free(counts.chars);
}

static double share_done(const Run *run, const Standing *standings, size_t count) {
    double done = 0;
    for (const Standing *standing = standings; standing < standings + count; ++standing) {
        done += standing->done ? 1
                               : fmin(standing->seconds / standing->group_run.spec->seconds,
                                      (double)standing->rounds / (double)min_rounds(run->quick));
    }
    return done / (double)count;
}

void rounds_measure(const Run *run, const GroupRun *group_runs, size_t count) {
    size_t round_bytes = 1;
    for (size_t i = 0; i < count; ++i) {
        round_bytes += bytes_per_round(&group_runs[i]);
    }
    size_t fitting = KEPT_BYTES / round_bytes;
    size_t kept = (size_t)fmin(fmax((double)fitting, MIN_KEPT_ROUNDS), MAX_KEPT_ROUNDS);
    Standing *standings = NEW(Standing, count);
    for (size_t i = 0; i < count; ++i) {
        count_group_run(&group_runs[i]);
        size_t cases = group_runs[i].group->cases.count;
        standings[i] = (Standing){.group_run = group_runs[i], .logs = NEW(FrameLog, cases)};
        for (size_t index = 0; index < cases; ++index) {
            standings[i].logs[index] = frame_log_make(group_runs[i].spec->frames, kept);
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
        for (size_t index = 0; index < standing->group_run.group->cases.count; ++index) {
            if (!standing->group_run.workers[index].failure) {
                store_frames(run, standing, index);
            }
            memory_free(standing->logs[index].frame_ns);
        }
    }
}
