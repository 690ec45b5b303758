#include "programs/probe/notes.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

ProbeSheet *probe_sheet;

// Ahead of the pool's own static constructors, so that a crash in one counts as the pool's.
static __attribute__((constructor(101))) void open_sheet(void) {
    const char *path = getenv("POOLBENCH_SHEET");
    int file = path ? open(path, O_RDWR) : -1;
    ProbeSheet *sheet = mmap(NULL, sizeof *sheet, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (sheet == MAP_FAILED) {
        fputs("this program is started by `poolbench check`\n", stderr);
        _exit(EXIT_FAILURE);
    }
    close(file);
    probe_sheet = sheet;
    sheet->started = true;
}

void probe_pass(void) {
    probe_sheet->passed = true;
    _exit(EXIT_SUCCESS);
}

void probe_fault(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(probe_sheet->fault, sizeof probe_sheet->fault, format, values);
    va_end(values);
    _exit(EXIT_FAILURE);
}

ProbeCall *probe_last_call(void) {
    return &probe_sheet->calls[probe_sheet->call_count - 1];
}

// Folds the last call into the run before it, if it carries that run on.
static void fold_calls(void) {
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

void probe_note_call(ProbeCall call) {
    fold_calls();
    probe_sheet->call_count += probe_sheet->call_count < PROBE_MAX_CALLS;
    call.times = 1;
    call.last = call.first;
    *probe_last_call() = call;
}
