#include "cli/command.h"
#include "cli/output_folder.h"
#include "formats/run/record_file.h"
#include "report/content/gate/comparison.h"
#include "report/content/gate/differences.h"

static Status compare(const Arguments *arguments) {
    const char *out = argument(arguments, "--out");
    output_folder_check(out);
    const char *const *paths = arguments->operands.items;
    Record old;
    Record new;
    Error error;
    die_unless(record_read(paths[0], &old, &error), STATUS_BAD_INPUT, &error);
    die_unless(record_read(paths[1], &new, &error), STATUS_BAD_INPUT, &error);
    if (!text_equal(old.tool, new.tool)) {
        die(STATUS_BAD_INPUT, "%s is from %s and %s from %s; give two of one tool", paths[0],
            old.tool, paths[1], new.tool);
    }
    if (old.gate) {
        die(STATUS_BAD_INPUT,
            "%s already holds old against new; `poolbench history` follows several", paths[0]);
    }
    Comparison comparison =
        compare_records(&old, &new, argument_percent(arguments, "--tolerance", NAN));
    comparison_explain(&comparison, &old, &new);
    comparison.old_name = paths[0];
    comparison.new_name = paths[1];
    comparison.old_commit = old.commit;
    comparison.new_commit = new.commit;
    if (out) {
        comparison_write(&comparison, output_folder_make(out, ""));
    }
    comparison_print(&comparison);
    return comparison.status;
}

static const Option OPTIONS[] = {
    {"--tolerance", "N%", "the change in time that does not count (2%; 20% for other tools)",
     false},
    {"--out", "DIR", "also write report.html, comparison.json and .md, and junit.xml", false},
    {0},
};

const Command command_compare = {
    .name = "compare",
    .summary = "compare two stored runs, or two files of another tool",
    .usage = "OLD_RUN NEW_RUN [--tolerance N%] [--out DIR]",
    .details = "A run is its folder or its summary.json. Counts are compared exactly, and times\n"
               "through their ratio to `none`. Exits 1 on a regression, and 3 if a run is not\n"
               "complete, nothing can be compared, or over a quarter of the figures are unclear.\n"
               "`poolbench gate` sees smaller changes.\n\n"
               "It also takes JSON of Google Benchmark, hyperfine or BenchmarkDotNet, as files or\n"
               "folders of them. Their times are weak evidence: they follow the machine's speed.",
    .options = {OPTIONS},
    .min_operands = 2,
    .max_operands = 2,
    .run = compare,
};
