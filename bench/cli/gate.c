#include "measure/gate/gate.h"

#include <glib.h>
#include <string.h>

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

// Returns the option that names an outside program; null for pools.
static const char *check_usage(const Arguments *arguments) {
    static const char *const NEEDS[][2] = {{"--base-benchmark", "--benchmark"},
                                           {"--base-command", "--command"},
                                           {"--filter", "--benchmark"},
                                           {"--build", "--base-rev"},
                                           {"--bisect", "--base-rev"}};
    for (size_t i = 0; i < COUNT_OF(NEEDS); ++i) {
        if (argument(arguments, NEEDS[i][0]) && !argument(arguments, NEEDS[i][1])) {
            die(STATUS_BAD_INPUT, "%s needs %s", NEEDS[i][0], NEEDS[i][1]);
        }
    }
    const char *outside = at_most_one(arguments, TEXTS("--benchmark", "--command"));
    const char *base = outside ? text_format("--base%s", outside + 1) : "--base";
    TextList allowed =
        TEXTS(outside, base, "--base-rev", "--build", "--filter", "--tolerance", "--time-limit",
              "--timeout", "--quick", "--out", "--shard", "--instructions", "--bisect");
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
    size_t old_count = outside ? argument_all(arguments, base).count : 0;
    if (old_count > 0 && old_count != argument_all(arguments, outside).count) {
        die(STATUS_BAD_INPUT, "give one %s for each %s, in the same order", base, outside);
    }
    return outside;
}

// Returns the arguments without those of the form --tolerance REGEX=N%.
static Arguments take_named_tolerances(const Arguments *arguments, Gate *gate) {
    Arguments rest = {0};
    FOR_EACH (option, arguments->options) {
        const char *equals = strrchr(option->text, '=');
        if (!text_equal(option->key, "--tolerance") || !equals) {
            LIST_PUSH(rest.options, *option);
            continue;
        }
        if (gate->programs.count == 0) {
            die(STATUS_BAD_INPUT, "--tolerance %s: a name needs --benchmark", option->text);
        }
        const char *pattern = text_copy(option->text, (size_t)(equals - option->text));
        GError *error = NULL;
        GRegex *regex = g_regex_new(pattern, G_REGEX_RAW, 0, &error);
        if (!regex) {
            die(STATUS_BAD_INPUT, "--tolerance %s: %s", option->text, error->message);
        }
        g_regex_unref(regex);
        Arguments share = {0};
        LIST_PUSH(share.options, (Param){.key = option->key, .text = equals + 1});
        LIST_PUSH(gate->tolerances,
                  (NamedTolerance){.pattern = pattern,
                                   .tolerance = argument_percent(&share, option->key, 0)});
    }
    return rest;
}

static Status gate_command(const Arguments *arguments) {
    const char *outside = check_usage(arguments);
    Gate gate = {.programs = argument_all(arguments, outside ? outside : "--benchmark"),
                 .of_benchmarks = text_equal(outside, "--benchmark"),
                 .base_programs = LIST_CONCAT(argument_all(arguments, "--base-benchmark"),
                                              argument_all(arguments, "--base-command")),
                 .filter = argument(arguments, "--filter"),
                 .base = argument(arguments, "--base"),
                 .base_revision = argument(arguments, "--base-rev"),
                 .build = argument(arguments, "--build"),
                 .budgets = budgets_from(arguments),
                 .instructions = argument(arguments, "--instructions") != NULL,
                 .bisect = argument(arguments, "--bisect") != NULL,
                 .options = arguments->options};
    Arguments rest = take_named_tolerances(arguments, &gate);
    gate.request = request_from(&rest);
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
    {"--bisect", NULL, "with --base-rev: name the first bad commit of each regression", false},
    {"--benchmark", "PROGRAM", "gate this Google Benchmark program, with its arguments", true},
    {"--base-benchmark", "PROGRAM", "its old version", true},
    {"--filter", "REGEX", "only the benchmarks that match", false},
    {"--command", "COMMAND", "gate the time of this program, with its arguments", true},
    {"--base-command", "COMMAND", "its old version", true},
    {"--budget", "FIELD=MAX", "a limit: play_allocations=0, frame_ns.max=2ms, peak_bytes=4MiB",
     true},
    {"--instructions", NULL, "also gate instruction counts, under callgrind", false},
    {"--out", "DIR", "also write report.html, comparison.json, comparison.md and junit.xml", false},
    {0}};

const Command command_gate = {
    .name = "gate",
    .summary = "fail if new code is slower or allocates more than old, measured side by side",
    .usage = "[--pool FILE | --benchmark PROGRAM | --command COMMAND] OLD [SELECTION] [--out DIR]",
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
