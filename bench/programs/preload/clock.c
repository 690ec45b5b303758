// Stands in for the processor's clock: see protocol/counting_clock.h. It counts allocations when
// the allocation counter is preloaded too.
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "programs/worker/counter/counter.h"
#include "protocol/counting_clock.h"

enum { NS_PER_SECOND = 1000000000 };

static uint64_t first_leap; // 0 leaves the clock alone
static _Atomic uint64_t readings;

static uint64_t allocations(void) {
    return poolbench_heap_count ? poolbench_heap_count().allocations : 0;
}

// A program with a malloc of its own would seem never to allocate, so it keeps the real clock.
__attribute__((constructor)) static void start(void) {
    uint64_t before = allocations();
    void *volatile block = malloc(1);
    free(block);
    const char *leap = getenv(COUNTING_CLOCK_FIRST_LEAP);
    if (leap && (!poolbench_heap_count || allocations() > before)) {
        first_leap = strtoull(leap, NULL, 10);
    }
}

void poolbench_clock_mark(void);
__attribute__((noinline)) void poolbench_clock_mark(void) {
    __asm__ volatile("");
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!first_leap || (clock != CLOCK_THREAD_CPUTIME_ID && clock != CLOCK_PROCESS_CPUTIME_ID)) {
        static __typeof__(clock_gettime) *next;
        if (!next) {
            next = (__typeof__(clock_gettime) *)dlsym(RTLD_NEXT, "clock_gettime");
        }
        return next(clock, time);
    }
    uint64_t reading = ++readings;
    if (reading <= COUNTING_CLOCK_MAX_READINGS) {
        poolbench_clock_mark();
    }
    uint64_t leaps = reading < first_leap ? 0 : reading - first_leap + 1;
    uint64_t ns = allocations() * COUNTING_CLOCK_ALLOCATION_NS;
    time->tv_sec = (time_t)(leaps * (COUNTING_CLOCK_LEAP_NS / NS_PER_SECOND) + ns / NS_PER_SECOND);
    time->tv_nsec = (long)(ns % NS_PER_SECOND);
    return 0;
}
