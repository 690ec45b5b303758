// The probe's side of the sheet: noting calls, and ending with a verdict.
#ifndef PROGRAMS_PROBE_NOTES_H
#define PROGRAMS_PROBE_NOTES_H

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "../../protocol/probe.h"

static ProbeSheet *probe_sheet;
static uint64_t probe_call_began_ns, probe_deadline_ns;

static uint64_t probe_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

// Ahead of the pool's own static constructors, so that a crash in one counts as the pool's.
static __attribute__((constructor(101))) void probe_open_sheet(void) {
    const char *path = getenv("POOLBENCH_SHEET");
    int file = path ? open(path, O_RDWR) : -1;
    void *mapped = mmap(NULL, sizeof(ProbeSheet), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED) {
        fputs("this program is started by `poolbench check`\n", stderr);
        _exit(EXIT_FAILURE);
    }
    close(file);
    probe_sheet = (ProbeSheet *)mapped;
    probe_sheet->started = true;
    probe_deadline_ns = probe_now_ns() + (uint64_t)(probe_sheet->seconds * 1e9);
}

static __attribute__((noreturn)) void probe_pass(void) {
    probe_sheet->passed = true;
    _exit(EXIT_SUCCESS);
}

static __attribute__((noreturn, format(printf, 1, 2))) void probe_fault(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(probe_sheet->fault, sizeof probe_sheet->fault, format, values);
    va_end(values);
    _exit(EXIT_FAILURE);
}

static ProbeCall *probe_last_call(void) {
    return &probe_sheet->calls[probe_sheet->call_count - 1];
}

// Folds the last call into the run before it, if it carries that run on.
static void probe_fold_calls(void) {
    if (probe_sheet->call_count < 2) {
        return;
    }
    const ProbeCall *call = probe_last_call();
    ProbeCall *run = probe_last_call() - 1;
    bool rises = run->first <= run->last && call->first == run->last + 1;
    bool falls = run->first >= run->last && call->first + 1 == run->last;
    if (call->action <= PROBE_RELEASE && call->action == run->action && call->kind == run->kind &&
        (rises || falls) && !call->failed_allocation && !run->failed_allocation && !call->refused &&
        !run->refused) {
        run->last = call->first;
        ++run->times;
        --probe_sheet->call_count;
    }
}

// Tells the runner that the pool has not hung.
static void probe_start_clock(void) {
    probe_sheet->phase = PROBE_IN_CALL;
    __atomic_add_fetch(&probe_sheet->calls_begun, 1, __ATOMIC_RELAXED);
    probe_call_began_ns = probe_now_ns();
    if (probe_call_began_ns > probe_deadline_ns) {
        probe_pass();
    }
}

static void probe_stop_clock(void) {
    uint64_t taken = probe_now_ns() - probe_call_began_ns;
    if (taken > probe_sheet->slowest_call_ns) {
        probe_sheet->slowest_call_ns = taken;
    }
}

static void probe_note_call(ProbeAction action, uint32_t kind, uint32_t number) {
    probe_fold_calls();
    probe_sheet->call_count += probe_sheet->call_count < PROBE_MAX_CALLS;
    ProbeCall call = {action, kind, 1, number, number, 0, false};
    *probe_last_call() = call;
}

#endif
