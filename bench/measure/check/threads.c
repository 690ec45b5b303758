#include "measure/check/threads.h"

#include "measure/build/programs.h"
#include "measure/check/attempt.h"
#include "measure/execute/sanitizer.h"

ThreadVerdict threads_check(const StrategyInfo *strategy) {
    BlockUse shot = {.size = 64, .align = 8};
    Program program = {.strategy = strategy,
                       .source = "bench/programs/probe/threads.c",
                       .flags = TEXTS("-O1", "-g1", "-fsanitize=thread")};
    program = program_with_uses(program, (BlockUses){.items = &shot, .count = 1});
    if (!programs_build(&program, 1)) {
        return (ThreadVerdict){.obstacle = text_format(
                                   "it does not build with ThreadSanitizer (%s)", program.problem)};
    }
    Launch launch = {.arguments = TEXTS(program.path),
                     .environment = sanitizer_environment("", true)};
    Outcome outcome = {0};
    for (int i = 0; i < SANITIZER_STARTS && outcome.output.length == 0 && !outcome.timed_out; ++i) {
        Process process = sanitizer_start(&launch);
        outcome = process_finish(&process, HANG_SECONDS);
    }
    TextList lines = text_split(buffer_text(&outcome.output), "\n");
    if (lines.count == 0) {
        return (ThreadVerdict){
            .obstacle = text_format("ThreadSanitizer does not start here: its program %s",
                                    outcome_describe(&outcome))};
    }
    if (outcome.ok) {
        return (ThreadVerdict){0};
    }
    const char *cause = sanitizer_finding(&outcome);
    if (!cause) {
        cause = outcome.status == 1 && lines.count > 1
                    ? *LIST_LAST(lines)
                    : text_format("its program %s", outcome_describe(&outcome));
    }
    return (ThreadVerdict){.fault = text_format("thread safety: %s", cause)};
}
