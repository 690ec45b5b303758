#include <stdio.h>

#include "base/files.h"
#include "base/progress.h"
#include "base/units.h"
#include "cli/selection_options.h"
#include "measure/plan/plan.h"
#include "measure/plan/scenario_config.h"

// The game's own parameters know nothing of it.
static const char *take_level_objects(Params *settings) {
    ScenarioParam param = level_objects_param(NULL);
    const char *text = params_text(*settings, param.key);
    double value = 0;
    if (text && !param_parse(&param, text, &value)) {
        die(STATUS_BAD_INPUT, "--set %s=%s: it must be %s", param.key, text,
            param_describe_range(&param));
    }
    *settings = params_without(*settings, param.key);
    return text ? text : param.fallback;
}

static Status tape_command(const Arguments *arguments) {
    Request request = request_from(arguments);
    const char *out = argument_required(arguments, "--out");
    TextList runtimes = request.selection.runtimes;
    // The tape is the same for any player, and its author has none yet.
    if (!request.player && text_list_has(runtimes, PLAYER_RUNTIME)) {
        request.player = "true";
    }
    bool as_in_c = text_list_has(runtimes, C_RUNTIME) ||
                   (runtimes.count + request.pools.count == 0 && !request.scene && !request.player);
    const char *level_objects = as_in_c ? take_level_objects(&request.selection.settings) : NULL;
    request.selection.strategies = TEXTS(BASELINE);
    request.time_limit = INFINITY;
    Plan plan = plan_make(&request);
    if (plan.specs.count != 1 || !plan.specs.items->scenario) {
        die(STATUS_BAD_INPUT,
            "a tape holds one game, and this selection has %zu; name one with --scenario, --map, "
            "--workload, --trace or --recording, and at most one --runtime",
            plan.specs.count);
    }
    RunSpec *spec = plan.specs.items;
    if (spec->cost.threaded) {
        die(STATUS_BAD_INPUT, "a tape holds one thread, and %s has several", spec->scenario->name);
    }
    if (!spec->recording) {
        params_set(&spec->params, LEVEL_OBJECTS, level_objects);
        run_spec_record(spec);
    }
    progress_clear();
    const Tape *tape = &spec->recording->tape;
    file_copy(tape->path, out);
    printf("%s: %s frames, %s spawns, at most %s alive; the last frame's digest is %.0f\n", out,
           show_count(tape->frames), show_count(tape->spawns), show_count(tape->peak_live),
           *LIST_LAST(spec->recording->digests));
    return STATUS_OK;
}

static const Option OPTIONS[] = {{"--out", "FILE", "where to write the tape", false}, {0}};

const Command command_tape = {
    .name = "tape",
    .summary = "write one game's spawns and despawns, for a player of your own",
    .usage = "[SELECTION] --out FILE",
    .details =
        "With --runtime, the tape is the one that `run` gives that runtime: a smaller game,\n"
        "with a level, pre-warmed. `--runtime player` gives the one that --player gets.\n\n"
        "Example:\n"
        "  poolbench tape --scenario waves --set level_objects=100000 --out waves.tape",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = tape_command};
