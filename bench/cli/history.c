#include <stdio.h>

#include "base/files.h"
#include "cli/command.h"
#include "cli/output_folder.h"
#include "formats/run/record_file.h"
#include "report/content/history/history.h"

static Status follow_history(const Arguments *arguments) {
    double tolerance = argument_percent(arguments, "--tolerance", DEFAULT_TOLERANCE);
    const char *folder = arguments->operands.items[0];
    const char *out = argument(arguments, "--out");
    if (!path_is_folder(folder)) {
        die(STATUS_BAD_INPUT, "%s: %s", folder,
            path_exists(folder) ? "this is a file, not a folder of runs" : "no such folder");
    }
    if (path_is_folder(path_join(folder, "samples"))) {
        die(STATUS_BAD_INPUT, "%s: this is one run; name the folder that holds the runs", folder);
    }
    output_folder_check(out);
    History history = history_read(folder);
    Changelog log = change_points_of(&history, tolerance);
    out = output_folder_make(out, "-history");
    history_write(&history, &log, out);
    history_print(&history, &log);
    fflush(stdout);
    fprintf(stderr, "Report: %s\n", path_join(out, "report.html"));
    if (history.nights.count == 0 && history.skipped.count > 0) {
        return STATUS_CANNOT_TELL;
    }
    return log.alarms ? STATUS_FINDING : STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--tolerance", "N%", "the change in time that does not count (default 2%)", false},
    {"--out", "DIR", "the folder for the report (default: a new one under ./results)", false},
    {0},
};

const Command command_history = {
    .name = "history",
    .summary = "draw trends and find change points in a folder of runs",
    .usage = "DIR [--tolerance N%] [--out DIR]",
    .details =
        "DIR holds runs' folders, their summaries saved as NAME.json, gates' --out folders,\n"
        "or JSON of Google Benchmark, hyperfine or BenchmarkDotNet: a file or a folder for\n"
        "each night. Exits 1 only when the newest confirms a regression: at once for a count,\n"
        "a failure or a gate's finding, and after three or more slow runs for a time. Gates'\n"
        "ratios are chained, so that slowdowns too small for any one of them add up.",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = follow_history,
};
