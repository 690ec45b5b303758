#include <stdio.h>

#include "cli/command.h"
#include "formats/run/record_file.h"
#include "report/content/export/export.h"

static const struct {
    const char *name;
    const char *(*write)(const Record *record);
} FORMATS[] = {{"csv", export_csv},
               {"bencher", export_bencher},
               {"github", export_github},
               {"junit", export_junit},
               {"markdown", export_markdown}};

static Status export(const Arguments *arguments) {
    TextList names = LIST_MAP(TextList, format, AS_LIST(FORMATS), format->name);
    argument_required(arguments, "--format");
    size_t format = argument_choice(arguments, "--format", names);
    const char *path = arguments->operands.items[0];
    Record record;
    Error error;
    die_unless(record_read(path, &record, &error), STATUS_BAD_INPUT, &error);
    if (!record.complete) {
        warn("%s: the run is not complete", path);
    }
    fputs(FORMATS[format].write(&record), stdout);
    return STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--format", "NAME", "csv, bencher, github, junit or markdown", false},
    {0},
};

const Command command_export = {
    .name = "export",
    .summary = "print a run for a spreadsheet or a CI service",
    .usage = "RUN --format csv|bencher|github|junit|markdown",
    .details = "RUN may also be a gate's --out folder, or JSON of Google Benchmark, hyperfine or\n"
               "BenchmarkDotNet, as a file or a folder of them.\n"
               "`bencher` is for Bencher's json adapter, and `github` for the\n"
               "customSmallerIsBetter tool of github-action-benchmark.",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = export,
};
