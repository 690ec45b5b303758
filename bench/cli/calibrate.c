#include <stdio.h>

#include "base/files.h"
#include "base/process.h"
#include "cli/output_folder.h"
#include "cli/selection_options.h"
#include "formats/run/calibration_file.h"
#include "measure/build/origin.h"
#include "measure/gate/calibrate.h"
#include "report/content/gate/calibration.h"
#include "report/render/terminal.h"

enum { DEFAULT_GATES = 20, MAX_GATES = 1000, DEFAULT_MINUTES = 28, MAX_MINUTES = 24 * 60 };

// In the order of those that are known; all of them if the option is not given.
static TextList chosen(const Arguments *arguments, const char *flag, TextList known) {
    TextList names = text_split(text_join(argument_all(arguments, flag), ","), ",");
    FOR_EACH (name, names) {
        if (!text_list_has(known, *name)) {
            die(STATUS_BAD_INPUT, "%s: unknown %s '%s'; %s", flag, flag + 2, *name,
                text_suggest(*name, known));
        }
    }
    return LIST_FILTER(name, known, names.count == 0 || text_list_has(names, *name));
}

static Status calibrate_command(const Arguments *arguments) {
    Request request = request_from(arguments);
    bool has_pool = request.pools.count + request.selection.strategies.count > 0;
    if (!has_pool) {
        request.selection.strategies = TEXTS("queue");
    }
    TextList subjects =
        chosen(arguments, "--subject", text_list_from(SUBJECT_NAMES, SUBJECT_COUNT));
    if (has_pool && !argument(arguments, "--subject")) {
        subjects = TEXTS(SUBJECT_NAMES[SUBJECT_FRAMES]);
    }
    CalibrationPlan plan = {
        .rows = chosen(arguments, "--row", TEXTS(CALIBRATION_ROWS)),
        .machines = chosen(arguments, "--machine", TEXTS("quiet", "busy")),
        .gates = (size_t)argument_whole(arguments, "--gates", DEFAULT_GATES, 1, MAX_GATES),
        .seconds = 60 * argument_number(arguments, "--minutes", DEFAULT_MINUTES, 0.1, MAX_MINUTES)};
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    tool_require("gnuplot", "gnuplot-nox");

    Calibration calibration = {0};
    origin_describe(&calibration.run);
    for (SubjectKind kind = 0; kind < SUBJECT_COUNT; ++kind) {
        if (text_list_has(subjects, SUBJECT_NAMES[kind])) {
            LIST_PUSH(calibration.subjects, calibrate(kind, &request, &plan));
            calibration.subjects.count -= LIST_LAST(calibration.subjects)->conditions.count == 0;
        }
    }
    if (calibration.subjects.count == 0) {
        die(STATUS_BAD_INPUT, "--row: 10%% is for frames, and rare, wait and moved for benchmarks");
    }
    const char *folder = output_folder_make(out, "-calibration");
    calibration_write(&calibration, folder);
    Document document = calibration_document(&calibration);
    document_write(&document, folder);
    document_print(&document, stdout);
    printf("\nReport: %s\n", path_join(folder, "report.html"));
    return STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--subject", "A,B", "what is slowed: frames, calls or benchmarks (default: all)", true},
    {"--row", "A,B", "equal, 2%, 5%, 10%, rare, wait or moved (default: all)", true},
    {"--machine", "A,B", "quiet, or busy with another process (default: both)", true},
    {"--gates", "N", "gates in each condition (default 20)", false},
    {"--minutes", "N", "the most that one subject may take (default 28)", false},
    {"--out", "DIR", "the folder for the result (default: a new one under ./results)", false},
    {0}};

const Command command_calibrate = {
    .name = "calibrate",
    .summary = "measure the gate's false alarms and misses on this machine",
    .usage = "[SELECTION] [--subject NAME] [--row NAME] [--gates N] [--minutes N] [--out DIR]",
    .details = "Gates code against itself, with and without added work, on a quiet machine and\n"
               "beside a busy process. The work goes into a game's frames (with queue, unless you\n"
               "name a pool), into slab's calls, or into a Google Benchmark program. Run nothing\n"
               "else meanwhile.",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = calibrate_command};
