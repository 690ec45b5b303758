#include "measure/gate/neighbour.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "measure/build/cores.h"

static const size_t SWEPT_BYTES = 64 * MIB;
enum { CACHE_LINE = 64 };

static _Noreturn void keep_busy(pid_t parent) {
    volatile unsigned char *bytes = calloc(SWEPT_BYTES, 1);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent || !bytes) {
        _exit(EXIT_FAILURE);
    }
    for (size_t at = 0;; at = (at + CACHE_LINE) % SWEPT_BYTES) {
        ++bytes[at];
    }
}

pid_t neighbour_start(void) {
    pin_to_one_core(false);
    pid_t parent = getpid();
    pid_t neighbour = fork();
    if (neighbour == 0) {
        keep_busy(parent);
    }
    if (neighbour < 0) {
        die(STATUS_CANNOT_TELL, "cannot start a busy process: %s", strerror(errno));
    }
    return neighbour;
}

void neighbour_stop(pid_t neighbour) {
    int status = 0;
    kill(neighbour, SIGKILL);
    if (waitpid(neighbour, &status, 0) != neighbour || !WIFSIGNALED(status)) {
        die(STATUS_CANNOT_TELL, "the busy process did not stay busy; free some memory");
    }
}
