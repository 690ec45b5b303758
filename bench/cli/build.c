#include "base/progress.h"
#include "cli/command.h"
#include "measure/build/programs.h"
#include "measure/plan/registry.h"
#include "model/selection.h"
#include "protocol/micro.h"

static Status build_command(const Arguments *arguments) {
    bool everything = argument(arguments, "--all") != NULL;
    Registry registry = registry_make(&(Request){0});
    StrategyList strategies = registry_choose(&registry, registry.runtimes.items,
                                              everything ? TEXTS("all") : (TextList){0}, false);
    TextList scenarios = scenario_names(!everything);
    LIST_OF(Program) programs = {0};
    FOR_EACH (strategy, strategies) {
        FOR_EACH (scenario, scenarios) {
            bool is_first = strategy == strategies.items;
            if (strategy_plays(strategy, *scenario) &&
                (is_first || strategy->thread_safe || !scenario_find(*scenario)->shares_pool)) {
                LIST_PUSH(programs, program_of_scenario(strategy, *scenario, 0));
            }
            if (is_first) {
                LIST_PUSH(programs, program_of_scenario(strategy, *scenario, 1));
            }
        }
        if (strategy_plays(strategy, MICRO_SCENARIO)) {
            LIST_PUSH(programs, program_of_micro_size(strategy, MICRO_USUAL_SIZE));
        }
    }
    LIST_PUSH(programs,
              program_with_layout(program_of_micro_size(strategies.items, MICRO_USUAL_SIZE), 1));
    programs_require(programs.items, programs.count);
    progress_clear();
    FOR_EACH (note, registry.notes) {
        warn("%s", *note);
    }
    return STATUS_OK;
}

static const Option OPTIONS[] = {{"--all", NULL, "every strategy in every scenario", false}, {0}};

const Command command_build = {
    .name = "build",
    .summary = "compile the programs of a default run now, rather than on first use",
    .usage = "[--all]",
    .options = {OPTIONS},
    .run = build_command};
