#include "measure/gate/gate.h"
#include "cli/output_folder.h"
#include "cli/selection_options.h"
#include "report/content/gate/comparison.h"

static Budgets budgets_from(const Arguments *arguments) {
    Budgets budgets = {0};
    TextList texts = argument_all(arguments, "--budget");
    FOR_EACH (text, texts) {
        Budget budget = {0};
        Error error = {0};
        if (!budget_parse(*text, &budget, &error)) {
            die(STATUS_BAD_INPUT, "--budget %s: %s", *text, error.message);
        }
        LIST_PUSH(budgets, budget);
    }
    return budgets;
}

static Status gate_command(const Arguments *arguments) {
    Gate gate = {.request = request_from(arguments),
                 .base = {argument(arguments, "--base"), argument(arguments, "--base-rev")},
                 .budgets = budgets_from(arguments),
                 .instructions = argument(arguments, "--instructions") != NULL,
                 .options = arguments->options};
    if (!gate.base.file == !gate.base.revision) {
        die(STATUS_BAD_INPUT, "gate needs the old code: either --base FILE or --base-rev REV");
    }
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    Comparison comparison = gate_run(&gate);
    if (out) {
        comparison_write(&comparison, output_folder_make(out, ""));
    }
    comparison_print(&comparison);
    return comparison.status;
}

static const Option OPTIONS[] = {
    {"--base", "FILE", "the old version of the pool", false},
    {"--base-rev", "REV", "the git revision that holds the old version", false},
    {"--budget", "FIELD=MAX", "a limit: play_allocations=0, frame_ns.max=2ms, peak_bytes=4MiB",
     true},
    {"--instructions", NULL, "also gate instruction counts, under callgrind", false},
    {"--out", "DIR", "also write comparison.json, comparison.md and junit.xml there", false},
    {0}};

const Command command_gate = {
    .name = "gate",
    .summary = "fail if new code is slower or allocates more than old, measured in lockstep",
    .usage = "[--pool FILE] (--base FILE | --base-rev REV) [SELECTION] [--out DIR]",
    .details = "Without --pool, it gates poolbench's own pools. Exits 1 on a regression that a\n"
               "fresh run confirms, and 3 if the machine is too noisy to tell.\n\n"
               "Examples:\n"
               "  poolbench gate --pool src/pool.h --base-rev origin/main\n"
               "  poolbench gate --pool new.h --base old.h --workload my-game.ini --tolerance 1%",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = gate_command};
