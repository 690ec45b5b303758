#include "measure/execute/group_run.h"
#include "measure/build/cores.h"

#include <glib.h>
#include <unistd.h>

#include "analysis/looks.h"
#include "analysis/summary.h"
#include "base/cleanup.h"
#include "base/files.h"
#include "base/progress.h"
#include "formats/run/run_files.h"
#include "measure/execute/count.h"
#include "measure/execute/micro.h"
#include "measure/execute/round.h"

// Each frame's time is kept for as many rounds as fit, to take its median from.
enum { MIN_KEPT_ROUNDS = 3 };
static const size_t KEPT_BYTES = 64 * MIB;

static size_t bytes_per_round(const GroupRun *group_run) {
    return group_run->group->cases.count * group_run->spec->frames * sizeof(uint32_t);
}

static bool in_same_sweep(const Group *a, const Group *b) {
    return text_equal(a->scenario, b->scenario) && text_equal(a->context.study, b->context.study) &&
           text_equal(a->context.part, b->context.part);
}

GroupRuns group_runs_take_batch(GroupRuns *waiting) {
    GroupRuns batch = {.items = waiting->items};
    size_t bytes = 0;
    FOR_EACH (next, *waiting) {
        bytes += bytes_per_round(next);
        bool fits = batch.count == 0 || bytes * MAX_KEPT_ROUNDS / 4 <= KEPT_BYTES;
        if (!fits || !in_same_sweep(next->group, batch.items->group)) {
            break;
        }
        ++batch.count;
    }
    waiting->items += batch.count;
    waiting->count -= batch.count;
    return batch;
}

// Gives each case its worker's failure. Nothing can be compared without the baseline and the
// control: in C that is our own fault or the machine's, and another runtime loses only this group.
static void note_failures(GroupRun *group_run) {
    Group *group = group_run->group;
    Worker *workers = group_run->workers;
    const Worker baseline = workers[0].failure ? workers[0] : workers[group->cases.count];
    if (baseline.failure && !group->runtime) {
        die(STATUS_CANNOT_TELL, "cannot measure %s: with " BASELINE ", %s", group_label(group),
            baseline.failure);
    }
    for (size_t index = 0; index < group->cases.count; ++index) {
        if (baseline.failure && !workers[index].failure) {
            workers[index].died = baseline.died;
            workers[index].failure = index == 0 ? baseline.failure
                                                : BASELINE
                                         " failed, so there is nothing to compare with";
        }
        group->cases.items[index].failure = workers[index].failure;
    }
    group_run->done = baseline.failure != NULL;
}

static const char *frames_name(const GroupRun *group_run, size_t index) {
    return text_format("frames-%.0f-%s%zu", group_run->group->context.order,
                       group_run->warmed ? "warmed-" : "", index);
}

// The counts wait on disk for their times: all cases' at once could be too many to hold.
static void count_group_run(GroupRun *group_run) {
    Group *group = group_run->group;
    if (group_is_micro(group)) {
        micro_count(group_run);
        note_failures(group_run);
        return;
    }
    Digests expected = {0};
    for (size_t index = 0; index < group->cases.count; ++index) {
        Worker *worker = &group_run->workers[index];
        if (worker->failure) {
            continue;
        }
        // Nothing is timed, so two play at once. The first may set up what the others share.
        if (index > 0 && index + 1 < group->cases.count && !worker[1].failure && group->runtime &&
            !run_spec_alternates(group_run->spec)) {
            pin_to_one_core(false);
            worker[1].ahead = worker_start_tape(&worker[1], PASS_CHECK);
        }
        Counted counted = count_worker(worker, expected, &group->cases.items[index]);
        count_memory(worker, &group->cases.items[index]);
        note_failures(group_run);
        file_write(path_join(scratch_folder(), frames_name(group_run, index)), counted.frames.items,
                   counted.frames.count * sizeof(Frame));
        if (index == 0) {
            group->kinds = counted.kinds;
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

static void play_round(const Run *run, GroupRun *group_run) {
    Group *group = group_run->group;
    size_t cases = group->cases.count;
    RoundResult *results = NEW(RoundResult, cases + 1);
    for (size_t index = 0; index < cases; ++index) {
        results[index].frame_ns = frame_log_next(&group_run->logs[index]);
    }
    double started = seconds_now();
    if (group_is_micro(group)) {
        micro_round_play(group_run, run->quick, results);
    } else {
        round_play(group_run->workers, cases + 1, group->cases.items->samples[METRIC_TOTAL],
                   results);
    }
    group_run->seconds += seconds_now() - started;
    note_failures(group_run);
    for (size_t index = 0; index < cases; ++index) {
        if (!group_run->workers[index].failure) {
            reported_store(&results[index].reported, &group->cases.items[index]);
        }
    }
    if (!group_run->done) {
        LIST_PUSH(group->control_ns, results[cases].total_ns);
    }
    memory_free(results);
}

static void store_frames(const Run *run, const GroupRun *group_run, size_t index) {
    Case *item = &group_run->group->cases.items[index];
    const char *name = frames_name(group_run, index);
    item->frames_file = text_format("samples/%s.csv.gz", name);
    const char *waiting = path_join(scratch_folder(), name);
    Buffer counts = file_read_own(waiting);
    unlink(waiting);
    FrameSeries frames = {.items = (Frame *)counts.chars, .count = counts.length / sizeof(Frame)};
    frame_log_medians(&group_run->logs[index], frames);
    summarize_frames(group_run->group, item, frames);
    frames_write(run, item, frames);
    memory_free(counts.chars);
}

static double share_done(const Run *run, const GroupRun *group_run) {
    double rounds = (double)group_run->group->control_ns.count;
    return group_run->done ? 1
                           : fmin(group_run->seconds / group_run->spec->seconds,
                                  rounds / (double)min_rounds(group_run->group, run->quick));
}

void group_runs_measure(const Run *run, GroupRuns batch) {
    size_t round_bytes = 1;
    FOR_EACH (each, batch) {
        round_bytes += bytes_per_round(each);
    }
    size_t kept = MAX(KEPT_BYTES / round_bytes, MIN_KEPT_ROUNDS);
    FOR_EACH (each, batch) {
        count_group_run(each);
        each->logs = NEW(FrameLog, each->group->cases.count);
        for (size_t index = 0; index < each->group->cases.count; ++index) {
            each->logs[index] = frame_log_make(each->spec->frames, kept);
        }
        progress_update(0);
    }
    for (bool playing = true; playing;) {
        playing = false;
        double done = 0;
        FOR_EACH (each, batch) {
            if (!each->done) {
                play_round(run, each);
                each->done = each->done || rounds_suffice(run, each->group, each->spec->looks_early,
                                                          each->seconds - each->spec->seconds);
                playing = true;
            }
            done += share_done(run, each);
        }
        progress_update(done / (double)batch.count);
    }
    FOR_EACH (each, batch) {
        for (size_t index = 0; index < each->group->cases.count; ++index) {
            if (!each->workers[index].failure && each->spec->frames > 0) {
                store_frames(run, each, index);
            }
            memory_free(each->logs[index].frame_ns);
        }
    }
}
