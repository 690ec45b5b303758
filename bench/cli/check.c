#include <stdio.h>

#include "base/progress.h"
#include "base/utf8.h"
#include "cli/command.h"
#include "cli/selection_options.h"
#include "measure/build/players.h"
#include "measure/check/rules.h"
#include "measure/check/runtime_check.h"
#include "measure/plan/registry.h"

static const Option OPTIONS[] = {
    {"--pool", "FILE", "the pool to test: C, C++, .gd, .cs, .lua or .js", true},
    {"--with", "PATH", "a source file, a folder or an assembly that it needs", true},
    {"--runtime", "NAME", "where to test it, if several runtimes take its file", false},
    {"--godot", "PROGRAM", "your own Godot 4", false},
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

// The first that can play the request's one pool.
static const RuntimeEntry *runtime_of_pool(const Request *request) {
    Registry *registry = NEW(Registry, 1);
    *registry = registry_make(request);
    RuntimeEntries entries = registry_requested_runtimes(registry, request);
    const char *obstacle = "no runtime that is installed has a checker for it";
    FOR_EACH (entry, entries) {
        const Runtime *runtime = (*entry)->runtime;
        if ((*entry)->has_users &&
            (!runtime ||
             (runtime->check.count > 0 && !entry_missing(*entry) &&
              !(obstacle = player_obstacle(runtime, LIST_LAST((*entry)->strategies)))))) {
            return *entry;
        }
    }
    die(STATUS_CANNOT_TELL, "cannot check %s: %s", request->pools.items[0], obstacle);
}

static bool check_pool(const char *path, Request request) {
    TextList waived = rules_waived(request.waived);
    request.pools = TEXTS(path);
    const RuntimeEntry *entry = runtime_of_pool(&request);
    const Runtime *runtime = entry->runtime;
    StrategyInfo strategy = *LIST_LAST(entry->strategies);
    strategy.note.waived = waived;
    Conformance result =
        runtime ? runtime_check_all(runtime, &strategy) : conformance_check(&strategy);
    progress_clear();
    printf("%s %s the contract%s%s%s\n", path, result.faults.count > 0 ? "breaks" : "keeps",
           runtime ? text_format(" in %s", runtime->note.label) : "",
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
    print_list("It survives:", result.survived);
    print_list("It does not survive these, which the contract does not ask for:",
               result.not_survived);
    const char *waivers = conformance_waivers(result);
    if (waivers) {
        printf("To use the pool as it is, add: %s\n", waivers);
    }
    return result.faults.count == 0;
}

static Status check(const Arguments *arguments) {
    argument_required(arguments, "--pool");
    Request request = request_from(arguments);
    Status status = STATUS_OK;
    FOR_EACH (path, request.pools) {
        status = check_pool(*path, request) ? status : STATUS_FINDING;
    }
    return status;
}

const Command command_check = {
    .name = "check",
    .summary = "test a pool against the contract",
    .usage = "--pool FILE [--waive RULE]",
    .details =
        "A pool in C or C++ is called under sanitizers, with blocks of 1 byte to 16 MiB,\n"
        "alignments up to 4,096, 70,000 live blocks and failed allocations, for at most 20 s. A\n"
        "pool in another language is tried in its runtime, and also with what games do to pools,\n"
        "such as a second release. On a fault it exits 1. pools/checking.md explains each rule.",
    .options = {OPTIONS},
    .run = check,
};
