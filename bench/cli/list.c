#include <stdio.h>

#include "base/home.h"
#include "cli/command.h"
#include "engine/setup.h"
#include "formats/game/study.h"
#include "measure/plan/registry.h"
#include "measure/plan/scenario_config.h"
#include "report/render/terminal.h"

static void print_entry(const char *name, bool is_default, const char *summary) {
    terminal_paragraph(stdout, text_format("%c %-19s ", is_default ? '*' : ' ', name), summary);
}

static void print_param(const ScenarioParam *param) {
    terminal_paragraph(
        stdout, text_format("      %-24s ", text_format("%s=%s", param->key, param->fallback)),
        text_format("%s; %s", param->help, param_describe_range(param)));
}

static void print_scenario(const Scenario *scenario) {
    print_entry(scenario->name, scenario->default_rank > 0, scenario->summary);
    GameSetup setup = game_setup(scenario, DEFAULT_FPS, NULL, 0);
    for (const ScenarioParam *param = setup.params; param->key; ++param) {
        if (!param_find(STRATEGY_PARAMS, param->key)) {
            print_param(param);
        }
    }
    TextList kinds = {0};
    for (const char *name; (name = scenario->kind_name(&setup, kinds.count));) {
        LIST_PUSH(kinds, text_format("%s", name));
    }
    if (kinds.count > 0) {
        terminal_paragraph(stdout, "      kinds: ", text_join(kinds, ", "));
    }
}

static void print_scenarios(void) {
    terminal_heading(stdout, "Scenarios, with their parameters (--scenario, --set, --sweep)");
    TextList names = scenario_names(false);
    FOR_EACH (name, names) {
        print_scenario(scenario_find(*name));
    }
    print_entry(MICRO_SCENARIO, true, "nanoseconds per acquire and release, by Google Benchmark");
    for (const ScenarioParam *param = MICRO_PARAMS; param->key; ++param) {
        print_param(param);
    }
}

static void print_strategies(void) {
    terminal_heading(stdout, "Strategies (--strategy)");
    StrategyList strategies = strategies_in(home_source("pools"));
    FOR_EACH (strategy, strategies) {
        const char *absence = strategy_is_installed(strategy)
                                  ? ""
                                  : text_format(" [absent: install %s]", strategy->package);
        print_entry(strategy->note.name, strategy->is_default,
                    text_format("%s%s", strategy->note.summary, absence));
        for (const ScenarioParam *param = STRATEGY_PARAMS; param->key; ++param) {
            if (text_list_has(strategy->settings, param->key)) {
                print_param(param);
            }
        }
    }
}

static void print_runtime(const Runtime *runtime, const Runtime *previous) {
    const char *missing = runtime_missing(runtime);
    print_entry(runtime->note.name, false,
                missing ? text_format("[absent: install %s]", missing) : runtime_version(runtime));
    if (previous && text_equal(previous->pools, runtime->pools)) {
        printf("      as in %s\n", previous->note.name);
        return;
    }
    StrategyList strategies = runtime_strategies(runtime, (TextList){0});
    FOR_EACH (strategy, strategies) {
        terminal_paragraph(stdout, text_format("      %-24s ", strategy->note.name),
                           strategy->note.summary);
    }
    ScenarioParam level_objects = level_objects_param(runtime);
    print_param(&level_objects);
    TextList games = scenario_names(false);
    FOR_EACH (game, games) {
        Params smaller = runtime_defaults(runtime, *game, false);
        if (smaller.count > 0) {
            terminal_paragraph(stdout, text_format("      %s here: ", *game), params_show(smaller));
        }
    }
}

static void print_runtimes(void) {
    terminal_heading(stdout, "Runtimes, with their strategies and defaults (--runtime)");
    print_entry(C_RUNTIME, true, "all of the above");
    Runtimes runtimes = runtimes_built_in();
    FOR_EACH (runtime, runtimes) {
        print_runtime(runtime, runtime > runtimes.items ? runtime - 1 : NULL);
    }
    TextList common = TEXTS(C_RUNTIME);
    LIST_APPEND(common, LIST_MAP(TextList, runtime, LIST_FILTER(each, runtimes, each->common),
                                 runtime->note.name));
    print_entry("common", false, text_join_and(common));
}

static Status list_command(const Arguments *arguments) {
    (void)arguments;
    print_scenarios();
    putchar('\n');
    print_strategies();
    putchar('\n');
    print_runtimes();
    putchar('\n');
    terminal_heading(stdout, "Studies (--study)");
    StudyFiles files = studies_built_in(false);
    FOR_EACH (file, files) {
        print_entry(file->study.name, false, file->study.question);
    }
    puts("\n* part of a default run");
    return STATUS_OK;
}

const Command command_list = {.name = "list",
                              .summary = "show the scenarios, strategies, runtimes and studies",
                              .usage = "",
                              .run = list_command};
