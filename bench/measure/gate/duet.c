#include "measure/gate/duet.h"

#include <sys/resource.h>

#include "base/progress.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"

// More wall time than this for each unit of processor time may be waiting, and less is threads.
static const double WAITING_RATIO = 1.02, THREADED_RATIO = 0.9;

static double cpu_ns_of(const struct rusage *usage) {
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) * 1e9 +
           (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) * 1e3;
}

// The totals of our children grow when one is reaped.
static Usage finish(Process *process, double timeout, double started) {
    struct rusage before;
    struct rusage after;
    getrusage(RUSAGE_CHILDREN, &before);
    Outcome outcome = process_finish(process, timeout);
    getrusage(RUSAGE_CHILDREN, &after);
    return (Usage){.outcome = outcome,
                   .wall_ns = (seconds_now() - started) * 1e9,
                   .cpu_ns = cpu_ns_of(&after) - cpu_ns_of(&before),
                   .waits = after.ru_nvcsw - before.ru_nvcsw};
}

Usage solo_play(const Launch *launch) {
    pin_to_one_core(false);
    double started = seconds_now();
    Process process = process_start(launch);
    return finish(&process, launch->timeout, started);
}

void duet_play(const Launch launches[SIDE_COUNT], bool in_turn, Usage usages[SIDE_COUNT]) {
    size_t first = random_below(SIDE_COUNT);
    size_t second = 1 - first;
    if (in_turn) {
        usages[first] = solo_play(&launches[first]);
        usages[second] = solo_play(&launches[second]);
        return;
    }
    pin_to_one_core(true);
    double started = seconds_now();
    Process leader = process_start(&launches[first]);
    Process follower = process_start(&launches[second]);
    usages[first] = finish(&leader, SIDE_COUNT * launches[first].timeout, started);
    usages[second] = finish(&follower, SIDE_COUNT * launches[second].timeout, started);
}

typedef struct {
    Usage usages[SIDE_COUNT];
    WorkTimes times[SIDE_COUNT];
    bool waited[SIDE_COUNT]; // time off the processor is otherwise another process's doing
    bool crashed;
} Pair;

static Pair play_pair(Trial *trial, const Launch launches[SIDE_COUNT], TimesReader *read_times,
                      bool in_turn) {
    Pair pair = {0};
    duet_play(launches, in_turn, pair.usages);
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        const Usage *usage = &pair.usages[id];
        pair.times[id] = read_times(trial, id, usage);
        pair.waited[id] = usage->waits > trial->sides[id].usual_waits;
        pair.crashed |= usage->outcome.signal != 0;
        memory_free(usage->outcome.errors.chars);
    }
    return pair;
}

// A side that waits may do so only now and then, so this goes on in later rounds, until both sides
// have shown as many waits outside their timed work, as in a fixture.
static void add_waiting(Trial *trial, const Pair *together, const Pair *alone, TrialRound *round) {
    bool any_waits = false;
    trial->may_wait = trial->waiting_rounds > 0;
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        const Usage *usage = &alone->usages[id];
        WorkTimes times = alone->times[id];
        bool waits = alone->waited[id] && times.wall_ns > times.cpu_ns * WAITING_RATIO;
        round->ns[id][TIMING_TIME] += waits ? times.wall_ns - times.cpu_ns : 0;
        any_waits |= waits;
        trial->may_wait |= waits || usage->waits < together->usages[id].waits;
        trial->by_wall_time |= usage->wall_ns < usage->cpu_ns * THREADED_RATIO;
        // A command is timed whole, so none of its waits is harmless.
        if (!waits && alone->waited[id] && (trial->benchmark || trial->cell)) {
            trial->sides[id].usual_waits = usage->waits;
        }
    }
    trial->waiting_rounds += any_waits;
}

TrialRound duet_round(Trial *trial, const Launch launches[SIDE_COUNT], TimesReader *read_times) {
    double started = seconds_now();
    Pair pair = play_pair(trial, launches, read_times, trial->by_wall_time);
    // Two copies of a program may get in each other's way, over a file or a port.
    if (trial_has_failed(trial) && !pair.crashed && !trial->by_wall_time) {
        trial->sides[SIDE_OLD].failure = trial->sides[SIDE_NEW].failure = NULL;
        trial->by_wall_time = true;
        pair = play_pair(trial, launches, read_times, true);
    }
    TrialRound round = {0};
    trial->may_wait |= pair.waited[SIDE_OLD] || pair.waited[SIDE_NEW];
    if (trial->may_wait && !trial->by_wall_time && !trial_has_failed(trial)) {
        Pair alone = play_pair(trial, launches, read_times, true);
        add_waiting(trial, &pair, &alone, &round);
        pair = trial->by_wall_time ? alone : pair;
    }
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        double *ns = &round.ns[id][TIMING_TIME];
        *ns = trial->by_wall_time ? pair.times[id].wall_ns : *ns + pair.times[id].cpu_ns;
    }
    round.failed = trial_has_failed(trial);
    round.seconds = seconds_now() - started;
    return round;
}
