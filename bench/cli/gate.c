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

// Null if none is given.
static const char *at_most_one(const Arguments *arguments, TextList flags) {
    const char *given = NULL;
    FOR_EACH (flag, flags) {
        if (argument(arguments, *flag) && given) {
            die(STATUS_BAD_INPUT, "give either %s or %s, not both", given, *flag);
        }
        given = argument(arguments, *flag) ? *flag : given;
    }
    return given;
}

// Returns the option that names the old side directly.
static const char *check_usage(const Arguments *arguments) {
    static const char *const NEEDS[][2] = {{"--base-benchmark", "--benchmark"},
                                           {"--base-command", "--command"},
                                           {"--filter", "--benchmark"},
                                           {"--build", "--base-rev"}};
    for (size_t i = 0; i < COUNT_OF(NEEDS); ++i) {
        if (argument(arguments, NEEDS[i][0]) && !argument(arguments, NEEDS[i][1])) {
            die(STATUS_BAD_INPUT, "%s needs %s", NEEDS[i][0], NEEDS[i][1]);
        }
    }
    const char *outside = at_most_one(arguments, TEXTS("--benchmark", "--command"));
    const char *base = outside ? text_format("--base%s", outside + 1) : "--base";
    TextList allowed = TEXTS(outside, base, "--base-rev", "--build", "--filter", "--tolerance",
                             "--time-limit", "--timeout", "--quick", "--out");
    FOR_EACH (option, arguments->options) {
        if (outside && !text_list_has(allowed, option->key)) {
            die(STATUS_BAD_INPUT, "%s is for pools, and does not go with %s", option->key, outside);
        }
    }
    if (!at_most_one(arguments, TEXTS(base, "--base-rev")) && !argument(arguments, "--budget")) {
        die(STATUS_BAD_INPUT, "gate needs the old code: either %s %s or --base-rev REV%s", base,
            argument(arguments, "--command") ? "COMMAND" : "FILE",
            outside ? "" : "; or give a --budget");
    }
    return base;
}

static Status gate_command(const Arguments *arguments) {
    const char *base_option = check_usage(arguments);
    Gate gate = {.request = request_from(arguments),
                 .benchmark = argument(arguments, "--benchmark"),
                 .command = argument(arguments, "--command"),
                 .filter = argument(arguments, "--filter"),
                 .base = argument(arguments, base_option),
                 .base_revision = argument(arguments, "--base-rev"),
                 .build = argument(arguments, "--build"),
                 .budgets = budgets_from(arguments),
                 .instructions = argument(arguments, "--instructions") != NULL,
                 .options = arguments->options};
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
    {"--base", "FILE", "the old version of the pool or the allocator", false},
    {"--base-rev", "REV", "the git revision that holds the old version", false},
    {"--build", "COMMAND", "with --base-rev: a shell command to run in each side's tree", false},
    {"--benchmark", "FILE", "gate this Google Benchmark program", false},
    {"--base-benchmark", "FILE", "its old version", false},
    {"--filter", "REGEX", "only the benchmarks that match", false},
    {"--command", "COMMAND", "gate the time of this program, with its arguments", false},
    {"--base-command", "COMMAND", "its old version", false},
    {"--budget", "FIELD=MAX", "a limit: play_allocations=0, frame_ns.max=2ms, peak_bytes=4MiB",
     true},
    {"--instructions", NULL, "also gate instruction counts, under callgrind", false},
    {"--out", "DIR", "also write report.html, comparison.json, comparison.md and junit.xml", false},
    {0}};

const Command command_gate = {
    .name = "gate",
    .summary = "fail if new code is slower or allocates more than old, measured side by side",
    .usage = "[--pool FILE | --benchmark FILE | --command COMMAND] OLD [SELECTION] [--out DIR]",
    .details =
        "OLD is --base-rev, or else --base, --base-benchmark or --base-command. Budgets need\n"
        "no old side. With nothing else named, it gates poolbench's own pools. Exits 1 on a\n"
        "regression that a fresh run confirms, and 3 if it cannot tell.\n\n"
        "Examples:\n"
        "  poolbench gate --pool src/pool.h --base-rev origin/main\n"
        "  poolbench gate --pool src/pool.h --workload my-game.ini --budget play_allocations=0\n"
        "  poolbench gate --benchmark build/bench --build 'make bench' --base-rev origin/main",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = gate_command};
