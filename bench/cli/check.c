#include <stdio.h>

#include "base/progress.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "measure/check/conformance.h"

static const Option OPTIONS[] = {
    {"--pool", "FILE", "the pool to test: a C header or C++ file", true},
    {"--cflags", "FLAGS", "what it needs to compile", false},
    {"--ldflags", "FLAGS", "what it needs to link", false},
    {0}};

static bool check_pool(const char *path, const Arguments *arguments) {
    StrategyInfo strategy = strategy_of_pool("--pool", path, argument(arguments, "--cflags"),
                                             argument(arguments, "--ldflags"), (StrategyList){0});
    Conformance result = conformance_check(&strategy);
    progress_clear();
    if (!result.fault) {
        printf("%s keeps the contract\n", path);
        return true;
    }
    printf("%s breaks the contract\n  %s\n", path, utf8_repair(result.fault));
    TextList calls = text_split(result.calls, "\n");
    if (calls.count > 0) {
        printf("The shortest sequence of calls found to show it:\n  %s\n",
               text_join(calls, "\n  "));
    }
    return false;
}

static Status check(const Arguments *arguments) {
    argument_required(arguments, "--pool");
    Status status = STATUS_OK;
    TextList paths = argument_all(arguments, "--pool");
    FOR_EACH (path, paths) {
        status = check_pool(*path, arguments) ? status : STATUS_FINDING;
    }
    return status;
}

const Command command_check = {
    .name = "check",
    .summary = "test a pool against the contract",
    .usage = "--pool FILE",
    .details =
        "Under sanitizers, it looks for overlap, bad alignment, trouble with sizes below a\n"
        "pointer, lost contents, leaks, a mishandled failed allocation, a crash and a hang.\n"
        "On a fault it exits 1, and shows the shortest sequence of calls that it found.",
    .options = {OPTIONS},
    .run = check,
};
