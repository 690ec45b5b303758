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

static Status calibrate_command(const Arguments *arguments) {
    Request request = request_from(arguments);
    bool has_pool = request.pools.count + request.selection.strategies.count > 0;
    if (!has_pool) {
        request.selection.strategies = TEXTS("queue");
    }
    TextList known = text_list_from(SUBJECT_NAMES, SUBJECT_COUNT);
    TextList subjects = text_split(text_join(argument_all(arguments, "--subject"), ","), ",");
    FOR_EACH (name, subjects) {
        if (!text_list_has(known, *name)) {
            die(STATUS_BAD_INPUT, "--subject: unknown subject '%s'; %s", *name,
                text_suggest(*name, known));
        }
    }
    if (subjects.count == 0) {
        subjects = has_pool ? TEXTS(SUBJECT_NAMES[SUBJECT_FRAMES]) : known;
    }
    size_t gates = (size_t)argument_whole(arguments, "--gates", DEFAULT_GATES, 1, MAX_GATES);
    double minutes = argument_number(arguments, "--minutes", DEFAULT_MINUTES, 0.1, MAX_MINUTES);
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    tool_require("gnuplot", "gnuplot-nox");

    Calibration calibration = {0};
    origin_describe(&calibration.run);
    for (SubjectKind kind = 0; kind < SUBJECT_COUNT; ++kind) {
        if (text_list_has(subjects, SUBJECT_NAMES[kind])) {
            LIST_PUSH(calibration.subjects, calibrate(kind, &request, gates, minutes * 60));
        }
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
    {"--gates", "N", "gates in each condition (default 20)", false},
    {"--minutes", "N", "the most that one subject may take (default 28)", false},
    {"--out", "DIR", "the folder for the result (default: a new one under ./results)", false},
    {0}};

const Command command_calibrate = {
    .name = "calibrate",
    .summary = "measure the gate's false alarms and misses on this machine",
    .usage = "[SELECTION] [--subject NAME] [--gates N] [--minutes N] [--out DIR]",
    .details = "Gates code against itself, with and without added work, on a quiet machine and\n"
               "beside a busy process. The work goes into a game's frames (with queue, unless you\n"
               "name a pool), into slab's calls, or into a Google Benchmark program. Run nothing\n"
               "else meanwhile.",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = calibrate_command};
