#include <stdio.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "cli/output_folder.h"
#include "cli/selection_options.h"
#include "formats/run/run_files.h"
#include "measure/build/git.h"
#include "measure/run/measurement.h"
#include "measure/run/own_game.h"
#include "report/content/run/report.h"

static const char *commit_under_test(const Request *request) {
    if (request->pools.count > 0) {
        return git_commit(path_folder(request->pools.items[0]), "HEAD");
    }
    return home_is_checkout() ? git_commit(home_source("pools"), "HEAD") : NULL;
}

// The report is drawn from what was stored, exactly as a redraw would be.
static void publish(const char *folder) {
    Run run = {0};
    Error error = {0};
    die_unless(run_read(folder, &run, &error), STATUS_CANNOT_TELL, &error);
    run_describe(&run);
    report_write(&run, folder);
    stop_if_interrupted();
    run_write_summary(&run);
    report_print(&run);
}

// Returns whether the run is of the user's own Godot project, with no tape.
static bool read_own_game(const Arguments *arguments, Request *request) {
    request->game = argument(arguments, "--game");
    request->start = argument(arguments, "--start");
    request->seconds = argument_number(arguments, "--seconds", 0, 0.1, 3600);
    if (!request->game &&
        (request->seconds > 0 || (request->start && !request_is_own_game(request)))) {
        die(STATUS_BAD_INPUT, "%s needs --game PROJECT",
            request->seconds > 0 ? "--seconds" : "--start");
    }
    const char *here = path_join(path_real("."), "");
    if (request->game && !argument(arguments, "--out") &&
        text_starts_with(here, path_join(path_real(request->game), ""))) {
        die(STATUS_BAD_INPUT,
            "--game %s: the report would be written into the project; name a "
            "folder for it with --out",
            request->game);
    }
    return request_is_own_game(request);
}

static Status run_command(const Arguments *arguments) {
    Request request = request_from(arguments);
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    bool is_own = read_own_game(arguments, &request);
    Plan plan = is_own ? (Plan){.run = own_game_measure(&request)} : plan_make(&request);
    Run *run = &plan.run;
    Measurement measurement =
        is_own ? (Measurement){0} : measurement_prepare(&plan, request.waived);
    const char *commit = argument(arguments, "--commit");
    run->commit = commit ? commit : commit_under_test(&request);

    run->folder = output_folder_make(out, "");
    const char *samples = output_folder_claim(run->folder, "samples");
    cleanup_add_tree(samples);
    Status status = is_own ? STATUS_OK : measurement_measure(&measurement);
    run_write_samples(run);
    cleanup_forget_path(samples);

    publish(run->folder);
    if (!out && run->complete) {
        output_folder_mark_latest(run->folder);
    }
    printf("\nReport: %s\n", path_join(run->folder, "report.html"));
    fflush(stdout);
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            if (item->failure) {
                warn("%s failed in %s: %s", item->strategy, group_label(group), item->failure);
            }
        }
    }
    if (!run->complete) {
        warn("a program crashed or hung, so this run is not marked complete");
    }
    return status;
}

static const Option OPTIONS[] = {
    {"--game", "PROJECT", "your own Godot 4 game: which of its scenes to pool", false},
    {"--start", "SCENE", "the level at which it starts (default: its main scene)", false},
    {"--seconds", "N", "the game time for which it plays (default 60)", false},
    {"--out", "DIR", "the run's own folder (default: a new one under ./results)", false},
    {"--commit", "ID", "the commit to record (default: that of the pool under test)", false},
    {0}};

const Command command_run = {
    .name = "run",
    .summary = "measure, then report",
    .usage = "[SELECTION] [--out DIR]",
    .details = "The baseline, none, is always measured. `poolbench list` shows the names.\n\n"
               "Examples:\n"
               "  poolbench run --game my-godot-game --start res://level.tscn\n"
               "  poolbench run --quick\n"
               "  poolbench run --scenario blaster --strategy queue,slab --set prewarm=300\n"
               "  poolbench run --quick --scenario blaster --runtime all\n"
               "  poolbench run --scenario waves --scene my-game/enemy.tscn\n"
               "  poolbench run --workload my-game.ini --pool my-pool.h",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = run_command};
