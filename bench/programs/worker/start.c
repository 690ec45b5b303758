#include "programs/worker/start.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>

#include "engine/scenario.h"
#include "programs/worker/counter/counter.h"

static void confirm_allocator(const char *library) {
    const void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    Dl_info provider;
    if (!handle) {
        scenario_fail("the allocator could not be loaded");
    }
    if (!dladdr(dlsym(RTLD_DEFAULT, "malloc"), &provider) ||
        dlopen(provider.dli_fname, RTLD_LAZY | RTLD_NOLOAD) != handle) {
        scenario_fail("the allocator does not replace malloc");
    }
}

void measured_program_start(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const char *library = getenv("POOLBENCH_ALLOCATOR");
    // In a counting pass malloc is the counter's; the timed passes confirm it.
    if (library && !poolbench_heap_count) {
        confirm_allocator(library);
    }
}
