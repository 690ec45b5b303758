#include "measure/check/attempt.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/process.h"
#include "measure/build/programs.h"
#include "measure/check/rules.h"
#include "measure/check/sanitizer.h"

static const double POLL_SECONDS = 0.1;

// Narrow red zones leave malloc's blocks as loosely aligned as glibc's, so that a pool which
// ignores its alignment is not right by luck. A short quarantine lets addresses come round.
static const char OPTIONS[] = "redzone=16:max_redzone=16:quarantine_size_mb=1:"
                              "thread_local_quarantine_size_kb=64:malloc_context_size=0:"
                              "allocator_may_return_null=1:hard_rss_limit_mb=4096";

// These are the functions that programs/probe/heap.c and subject.c define.
static const char *wrap_flag(bool cxx) {
    TextList names = TEXTS("malloc", "calloc", "realloc", "reallocarray", "memalign",
                           "aligned_alloc", "posix_memalign", "mmap", "mmap64", "mremap", "munmap");
    TextList forms =
        TEXTS("", "St11align_val_t", "RKSt9nothrow_t", "St11align_val_tRKSt9nothrow_t");
    for (size_t i = 0; cxx && i < forms.count; ++i) {
        LIST_PUSH(names, text_format("_Znwm%s", forms.items[i]));
        LIST_PUSH(names, text_format("_Znam%s", forms.items[i]));
    }
    return text_format("-Wl,--wrap=%s", text_join(names, ",--wrap="));
}

static Program program_for(const StrategyInfo *strategy, ProbeScripts scripts, TextList waived) {
    // A link stored in a block of 12 bytes is misaligned, and harms nobody. The blocks' own
    // alignment is tested by the probe.
    Program program = {.strategy = strategy,
                       .source = "bench/programs/probe/subject.c",
                       .flags = TEXTS("-O0", "-g1", "-fsanitize=address,undefined",
                                      "-fno-sanitize=alignment", "-fno-sanitize-recover=all"),
                       .libraries = TEXTS("libprobe.a", wrap_flag(strategy->note.cxx))};
    BlockUses uses = {0};
    FOR_EACH (named, scripts) {
        ProbeScript script = script_without_rules(named->script, waived);
        for (ProbeKind *kind = script.kinds; kind < script.kinds + PROBE_KINDS && kind->size;
             ++kind) {
            LIST_PUSH(uses, (BlockUse){.size = kind->size, .align = kind->align});
        }
    }
    LIST_APPEND(uses, strategy->uses);
    return program_with_uses(program, uses);
}

Probe probe_build(const StrategyInfo *strategy, ProbeScripts scripts) {
    Program program = program_for(strategy, scripts, (TextList){0});
    const char *left_out = NULL;
    // A template may refuse a type with a static_assert.
    if (text_equal(strategy->note.form, "typed-pool") && !programs_build(&program, 1)) {
        left_out = program.problem;
        program = program_for(strategy, scripts, TEXTS("large-blocks", "alignment"));
    }
    if (!program.path) {
        programs_require(&program, 1);
    }
    return (Probe){.program = program.path, .left_out = left_out};
}

static const char *sheet_path(void) {
    return path_join(scratch_folder(), "sheet");
}

// One serves every attempt.
static ProbeSheet *blank_sheet(void) {
    static ProbeSheet *sheet;
    if (!sheet) {
        file_write(sheet_path(), NEW(ProbeSheet, 1), sizeof *sheet);
        int file = open(sheet_path(), O_RDWR | O_CLOEXEC);
        sheet = mmap(NULL, sizeof *sheet, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        if (sheet == MAP_FAILED) {
            die_of_write_failure(sheet_path());
        }
        close(file);
    }
    return memset(sheet, 0, sizeof *sheet);
}

static Outcome watch(const Probe *probe, const ProbeSheet *sheet, AttemptLimits limits) {
    Launch launch = {.arguments = TEXTS(probe->program),
                     .environment = sanitizer_environment(OPTIONS, limits.locate),
                     .channel = true,
                     .discard_output = true};
    LIST_PUSH(launch.environment, text_format("POOLBENCH_SHEET=%s", sheet_path()));
    Process process = sanitizer_start(&launch);
    uint64_t calls_seen = 0;
    double still = 0;
    char unused = 0;
    // The channel carries nothing: it closes when the probe ends.
    while (channel_receive(&process, &unused, 1, POLL_SECONDS) != CHANNEL_CLOSED) {
        uint64_t calls = __atomic_load_n(&sheet->calls_begun, __ATOMIC_RELAXED);
        still = calls == calls_seen ? still + POLL_SECONDS : 0;
        calls_seen = calls;
        bool in_call = calls > 0 && sheet->phase == PROBE_IN_CALL;
        if (still >= (in_call ? limits.hang_seconds : HANG_SECONDS)) {
            return process_finish(&process, 1e-9);
        }
    }
    return process_finish(&process, HANG_SECONDS);
}

static const char *fault_of(const ProbeSheet *sheet, const Outcome *outcome) {
    if (sheet->passed) {
        return NULL;
    }
    if (*sheet->fault) {
        return text_format("%.*s", (int)sizeof sheet->fault, sheet->fault);
    }
    if (outcome->timed_out) {
        return text_format("hang: the last call did not return within %d s", HANG_SECONDS);
    }
    if (sheet->phase == PROBE_WRITING_NEW_BLOCK) {
        return "bad block: using the last block acquired ends in a crash";
    }
    if (sheet->phase == PROBE_READING_LIVE_BLOCKS) {
        return "contents lost: reading a live block ends in a crash";
    }
    const char *finding = sanitizer_finding(outcome);
    return text_format("crash: %s", finding ? finding : outcome_describe(outcome));
}

Attempt attempt_run(const Probe *probe, const ProbeScript *script, AttemptLimits limits) {
    ProbeSheet *sheet = blank_sheet();
    sheet->script = *script;
    sheet->seconds = limits.seconds;
    Outcome outcome = {0};
    for (int i = 0; i < SANITIZER_STARTS && !sheet->started; ++i) {
        outcome = watch(probe, sheet, limits);
    }
    if (!sheet->started) {
        die(STATUS_CANNOT_TELL,
            "cannot test the pool: its program %s\nThe sanitizers need an address space with no "
            "limit (ulimit -v), and the pool's shared libraries must be on the loader's path.",
            outcome_describe(&outcome));
    }
    Attempt attempt = {.script = *script,
                       .fault = fault_of(sheet, &outcome),
                       .hung = outcome.timed_out,
                       .found = sheet->found};
    // A pool that writes where it should not may have hit the sheet too.
    for (uint32_t i = 0; attempt.fault && i < sheet->call_count && i < PROBE_MAX_CALLS; ++i) {
        const ProbeCall *call = &sheet->calls[i];
        if (call->kind < PROBE_KINDS && call->action <= PROBE_DESTROY) {
            LIST_PUSH(attempt.calls, *call);
            attempt.calls_made += call->times;
        }
    }
    return attempt;
}
