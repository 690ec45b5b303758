#include "measure/run/misuse.h"

#include <signal.h>
#include <string.h>

#include "base/progress.h"
#include "measure/build/programs.h"
#include "measure/check/sanitizer.h"

enum { TIMEOUT_SECONDS = 5 };
// No mistake has this name, so the probe plays correctly.
static const char CONTROL[] = "control";

static Program program_of(const StrategyInfo *strategy, bool checked) {
    Program program = {.strategy = strategy, .source = "bench/programs/probe/misuse.c"};
    if (checked) {
        program.variant = "checked";
        program.flags = TEXTS("-O0", "-DPOOL_CHECKED");
        // A collector's memory is out of AddressSanitizer's sight.
        if (!text_list_has(strategy->link_flags, "-lgc")) {
            LIST_PUSH(program.flags, "-fsanitize=address");
        }
    }
    // Its shot and its boss.
    BlockUse uses[] = {{.size = 32, .align = 8}, {.size = 256, .align = 8}};
    return program_with_uses(program, (BlockUses){.items = uses, .count = COUNT_OF(uses)});
}

static Outcome run_probe(const Program *program, const char *mistake) {
    Launch launch = {.arguments = TEXTS(program->path),
                     .environment = sanitizer_environment("", false),
                     .timeout = TIMEOUT_SECONDS};
    if (mistake) {
        LIST_PUSH(launch.arguments, mistake);
    }
    return sanitizer_run(&launch);
}

static const char *last_line(const Buffer *text) {
    TextList lines = text_split(buffer_text(text), "\n");
    return lines.count > 0 ? *LIST_LAST(lines) : "";
}

// It is caught if it is stopped with a message at the mistake itself, not when the damage tells.
static Misuse judge(const Outcome *outcome) {
    const char *line = last_line(&outcome->output);
    const char *colon = strstr(line, ": ");
    if (outcome->ok && colon) {
        return (Misuse){.outcome = text_copy(line, (size_t)(colon - line)), .detail = colon + 2};
    }
    const char *finding = sanitizer_finding(outcome);
    const char *message = last_line(&outcome->errors);
    bool named = outcome->signal == SIGABRT && *message;
    const char *detail = named ? message : outcome_describe(outcome);
    if (finding) {
        detail = text_format("AddressSanitizer: %.*s", (int)strcspn(finding, " "), finding);
        named = !strstr(detail, "SEGV");
    }
    bool at_once = text_equal(line, "mistake");
    return (Misuse){.outcome = at_once && named ? "caught" : "crashed",
                    .detail = at_once ? detail : text_format("later: %s", detail)};
}

static void measure_program(const Program *program, Run *run) {
    const char *name = program->strategy->note.name;
    Outcome control = run_probe(program, CONTROL);
    Misuse correct = judge(&control);
    if (!text_equal(correct.outcome, "survived")) {
        LIST_PUSH(run->notes, text_format("%s is left out of the misuse table: it fails with no "
                                          "mistake made (%s).",
                                          name, correct.detail));
        return;
    }
    Outcome listing = run_probe(program, NULL);
    TextList mistakes = text_split(buffer_text(&listing.output), "\n");
    FOR_EACH (mistake, mistakes) {
        Outcome outcome = run_probe(program, *mistake);
        Misuse misuse = judge(&outcome);
        misuse.strategy = name;
        misuse.mistake = *mistake;
        misuse.checked = text_list_has(program->flags, "-DPOOL_CHECKED");
        LIST_PUSH(run->misuse, misuse);
    }
}

void misuse_measure(StrategyList strategies, Run *run) {
    LIST_OF(Program) programs = {0};
    FOR_EACH (strategy, strategies) {
        if (!strategy->preload && !strategy->only && !strategy->note.runtime) {
            LIST_PUSH(programs, program_of(strategy, false));
            LIST_PUSH(programs, program_of(strategy, true));
        }
    }
    programs_require(programs.items, programs.count);
    progress_stage("making mistakes", 0.05 * (double)programs.count, 0);
    for (size_t i = 0; i < programs.count; ++i) {
        measure_program(&programs.items[i], run);
        progress_update((double)(i + 1) / (double)programs.count);
    }
}
