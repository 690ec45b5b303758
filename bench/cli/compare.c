#include "analysis/compare.h"
#include "analysis/summary.h"
#include "cli/command.h"
#include "cli/output_folder.h"
#include "formats/run/run_files.h"
#include "report/content/gate/comparison.h"
#include "report/content/gate/differences.h"

static Run read_summary(const char *path) {
    Run run;
    Error error;
    if (!run_read_summary(path, &run, &error)) {
        die(STATUS_BAD_INPUT, "%s", error.message);
    }
    return run;
}

static Status compare(const Arguments *arguments) {
    double tolerance = argument_percent(arguments, "--tolerance", DEFAULT_TOLERANCE);
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    const char *const *paths = arguments->operands.items;
    Run old_run = read_summary(paths[0]);
    Run new_run = read_summary(paths[1]);
    Comparison comparison = compare_runs(&old_run, &new_run, tolerance);
    comparison_explain(&comparison, &old_run, &new_run);
    comparison.old_name = paths[0];
    comparison.new_name = paths[1];
    if (out) {
        comparison_write(&comparison, output_folder_make(out, ""));
    }
    comparison_print(&comparison);
    return comparison.status;
}

static const Option OPTIONS[] = {
    {"--tolerance", "N%", "the change in time that does not count (default 2%)", false},
    {"--out", "DIR", "also write comparison.json, comparison.md and junit.xml there", false},
    {0},
};

const Command command_compare = {
    .name = "compare",
    .summary = "compare two stored runs",
    .usage = "OLD_RUN NEW_RUN [--tolerance N%] [--out DIR]",
    .details = "A run is its folder or its summary.json. Counts are compared exactly, and times\n"
               "through their ratio to `none`. Exits 1 on a regression, and 3 if a run is not\n"
               "complete or nothing can be compared. `poolbench gate` sees smaller changes.",
    .options = {OPTIONS},
    .least_operands = 2,
    .most_operands = 2,
    .run = compare,
};
