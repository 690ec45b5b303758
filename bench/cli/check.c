#include <stdio.h>

#include "base/progress.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "measure/check/conformance.h"
#include "measure/check/rules.h"

static const Option OPTIONS[] = {
    {"--pool", "FILE", "the pool to test: a C header or C++ file", true},
    {"--cflags", "FLAGS", "what it needs to compile", false},
    {"--ldflags", "FLAGS", "what it needs to link", false},
    {"--waive", "RULE", "accept one rule as broken, such as leak, alignment or failed-allocation",
     true},
    {0}};

static void print_list(const char *heading, TextList lines) {
    if (lines.count > 0) {
        printf("%s\n  %s\n", heading, utf8_repair(text_join(lines, "\n  ")));
    }
}

static bool check_pool(const char *path, const Arguments *arguments, TextList waived) {
    StrategyInfo strategy = strategy_of_pool("--pool", path, argument(arguments, "--cflags"),
                                             argument(arguments, "--ldflags"), (StrategyList){0});
    strategy.note.waived = waived;
    Conformance result = conformance_check(&strategy);
    progress_clear();
    printf("%s %s the contract%s%s\n", path, result.faults.count > 0 ? "breaks" : "keeps",
           waived.count > 0 ? ", apart from what is waived: " : "", text_join_and(waived));
    FOR_EACH (fault, result.faults) {
        printf("%s  %s\n", fault == result.faults.items ? "" : "It also breaks another rule:\n",
               utf8_repair(fault->text));
        print_list("The shortest sequence of calls found to show it:", fault->calls);
        if (fault->limit > 0) {
            printf("If that is the pool's limit, declare it in its header:\n"
                   "  #define BLOCK_POOL_CAPACITY %.0f\n",
                   fault->limit);
        }
    }
    print_list("Not tested:", result.untested);
    const char *waivers = conformance_waivers(result);
    if (waivers) {
        printf("To use the pool as it is, add: %s\n", waivers);
    }
    return result.faults.count == 0;
}

static Status check(const Arguments *arguments) {
    argument_required(arguments, "--pool");
    TextList waived = rules_waived(argument_all(arguments, "--waive"));
    Status status = STATUS_OK;
    TextList paths = argument_all(arguments, "--pool");
    FOR_EACH (path, paths) {
        status = check_pool(*path, arguments, waived) ? status : STATUS_FINDING;
    }
    return status;
}

const Command command_check = {
    .name = "check",
    .summary = "test a pool against the contract",
    .usage = "--pool FILE [--waive RULE]",
    .details =
        "It calls the pool under sanitizers, with blocks of 1 byte to 16 MiB, alignments up to\n"
        "4,096, 70,000 live blocks and failed allocations. It takes at most 20 s, and lists what\n"
        "it could not test. On a fault it exits 1 and shows the shortest sequence of calls that "
        "it\n"
        "found. pools/checking.md explains each rule.",
    .options = {OPTIONS},
    .run = check,
};
