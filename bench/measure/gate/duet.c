#include "measure/gate/duet.h"

#include <sys/resource.h>

#include "base/progress.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"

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
