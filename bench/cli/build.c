#include "base/progress.h"
#include "cli/command.h"
#include "measure/build/programs.h"
#include "measure/plan/registry.h"
#include "model/selection.h"

static Status build_command(const Arguments *arguments) {
    bool everything = argument(arguments, "--all") != NULL;
    Roster roster = roster_make(&(Request){0});
    Contenders contenders = roster_choose(&roster, everything ? TEXTS("all") : (TextList){0}, "");
    TextList scenarios = scenario_names(!everything);
    LIST_OF(Program) programs = {0};
    FOR_EACH (contender, contenders) {
        FOR_EACH (scenario, scenarios) {
            if (contender_plays(contender, *scenario)) {
                LIST_PUSH(programs, program_of_scenario(contender, *scenario, 0));
            }
            if (contender == contenders.items) {
                LIST_PUSH(programs, program_of_scenario(contender, *scenario, 1));
            }
        }
        if (contender_plays(contender, MICRO_SCENARIO)) {
            LIST_PUSH(programs, program_of_micro(contender));
        }
    }
    programs_require(programs.items, programs.count);
    progress_clear();
    TextList notes = roster_notes(&roster);
    FOR_EACH (note, notes) {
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
