// Tests a pool that says it is thread-safe, under ThreadSanitizer.
#include <string.h>

#include "measure/build/programs.h"
#include "measure/check/attempt.h"
#include "measure/check/sanitizer.h"

static Outcome run_probe(const Program *program, bool report_races) {
    const char *options = text_format("TSAN_OPTIONS=halt_on_error=1:report_bugs=%d", report_races);
    return sanitizer_run(&(Launch){
        .arguments = TEXTS(program->path), .environment = TEXTS(options), .timeout = HANG_SECONDS});
}

// Null if it passed.
static const char *fault_of(const Outcome *outcome) {
    TextList lines = text_split(buffer_text(&outcome->output), "\n");
    const char *cause = sanitizer_finding(outcome);
    if (!cause) {
        cause = outcome->status == 1 && lines.count > 1
                    ? *LIST_LAST(lines)
                    : text_format("its program %s", outcome_describe(outcome));
    }
    return outcome->ok ? NULL : text_format("thread safety: %s", cause);
}

ThreadVerdict threads_check(const StrategyInfo *strategy) {
    if (!strategy->thread_safe || text_list_has(strategy->note.waived, "thread-safety")) {
        return (ThreadVerdict){0};
    }
    BlockUse shot = {.size = 64, .align = 8};
    Program program = {.strategy = strategy,
                       .source = "bench/programs/probe/threads.c",
                       .flags = TEXTS("-O0", "-g1", "-fsanitize=thread")};
    program = program_with_uses(program, (BlockUses){.items = &shot, .count = 1});
    if (!programs_build(&program, 1)) {
        return (ThreadVerdict){.obstacle = text_format(
                                   "it does not build with ThreadSanitizer (%s)", program.problem)};
    }
    Outcome outcome = run_probe(&program, true);
    if (outcome.output.length == 0) {
        return (ThreadVerdict){
            .obstacle = text_format("ThreadSanitizer does not start here: its program %s",
                                    outcome_describe(&outcome))};
    }
    const char *fault = fault_of(&outcome);
    if (!fault || !strstr(fault, program.source)) {
        return (ThreadVerdict){.fault = fault};
    }
    if (strategy->link_flags.count == 0) {
        return (ThreadVerdict){.fault = "thread safety: data race on a block, which passed from "
                                        "one thread to another with no synchronization"};
    }
    // Each block that a library hands to another thread looks like a race, as its locks are unseen.
    outcome = run_probe(&program, false);
    return (ThreadVerdict){.fault = fault_of(&outcome),
                           .obstacle = "the pool's library was not built with -fsanitize=thread"};
}
