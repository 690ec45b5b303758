#include "measure/build/cores.h"

#include <errno.h>
#include <sched.h>
#include <string.h>

#include "base/error.h"

void pin_to_one_core(bool pinned) {
    static cpu_set_t allowed;
    static bool is_pinned;
    if (pinned == is_pinned) {
        return;
    }
    cpu_set_t one;
    CPU_ZERO(&one);
    int core = sched_getcpu();
    CPU_SET(core < 0 ? 0 : core, &one);
    if ((pinned && sched_getaffinity(0, sizeof allowed, &allowed) != 0) ||
        sched_setaffinity(0, sizeof allowed, pinned ? &one : &allowed) != 0) {
        die(STATUS_CANNOT_TELL, "cannot choose a core to measure on: %s", strerror(errno));
    }
    is_pinned = pinned;
}

void share_cores_with(pid_t program) {
    cpu_set_t ours;
    if (sched_getaffinity(0, sizeof ours, &ours) == 0) {
        sched_setaffinity(program, sizeof ours, &ours);
    }
}
