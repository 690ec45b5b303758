#include <stdio.h>

#include "base/files.h"
#include "base/process.h"
#include "cli/output_folder.h"
#include "cli/selection_options.h"
#include "formats/run/calibration_file.h"
#include "measure/gate/calibrate.h"
#include "report/content/gate/calibration.h"
#include "report/render/document_print.h"

enum { DEFAULT_GATES = 20, MAX_GATES = 1000, DEFAULT_MINUTES = 28, MAX_MINUTES = 24 * 60 };

static Status calibrate_command(const Arguments *arguments) {
    Request request = request_from(arguments);
    if (request.pools.count + request.selection.strategies.count == 0) {
        request.selection.strategies = TEXTS("queue");
    }
    size_t gates = (size_t)argument_whole(arguments, "--gates", DEFAULT_GATES, 1, MAX_GATES);
    double minutes = argument_number(arguments, "--minutes", DEFAULT_MINUTES, 0.1, MAX_MINUTES);
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    tool_require("gnuplot", "gnuplot-nox");

    Calibration calibration = calibrate(&request, gates, minutes * 60);
    const char *folder = output_folder_make(out, "-calibration");
    calibration_write(&calibration, folder);
    Document document = calibration_document(&calibration);
    document_write(&document, folder);
    document_print(&document, stdout);
    printf("\nReport: %s\n", path_join(folder, "report.html"));
    return STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--gates", "N", "gates in each condition (default 20)", false},
    {"--minutes", "N", "stop early rather than take longer (default 28)", false},
    {"--out", "DIR", "the folder for the result (default: a new one under ./results)", false},
    {0}};

const Command command_calibrate = {
    .name = "calibrate",
    .summary = "measure the gate's false alarms and misses on this machine",
    .usage = "[SELECTION] [--gates N] [--minutes N] [--out DIR]",
    .details = "Gates one pool (queue, unless told) against itself, with and without added work,\n"
               "on a quiet machine and beside a busy process. Run nothing else meanwhile.",
    .options = {SELECTION_OPTIONS, OPTIONS},
    .run = calibrate_command};
