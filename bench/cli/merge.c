#include <stdio.h>

#include "analysis/merge.h"
#include "base/files.h"
#include "cli/command.h"
#include "cli/output_folder.h"
#include "formats/run/run_files.h"
#include "report/content/run/report.h"

// Every part numbers its files from the start, so each gets its part's number too.
static void copy_frames(const Run *part, size_t number, const char *folder) {
    size_t copied = 0;
    FOR_EACH (group, part->groups) {
        for (size_t i = 0; i < group->cases.count + group->warmed.count; ++i) {
            Case *item = i < group->cases.count ? &group->cases.items[i]
                                                : &group->warmed.items[i - group->cases.count];
            if (!item->frames_file) {
                continue;
            }
            const char *original = path_join(part->folder, item->frames_file);
            item->frames_file = text_format("samples/frames-part%zu-%zu.csv.gz", number, ++copied);
            file_copy(original, path_join(folder, item->frames_file));
        }
    }
}

static Status merge(const Arguments *arguments) {
    const char *out = argument_required(arguments, "--out");
    output_folder_check(out);
    Runs parts = {0};
    Error error;
    FOR_EACH (path, arguments->operands) {
        Run part;
        die_unless(run_read(*path, &part, &error), STATUS_BAD_INPUT, &error);
        LIST_PUSH(parts, part);
    }
    Run merged;
    TextList gaps = {0};
    die_unless(runs_merge(parts, &merged, &gaps, &error), STATUS_BAD_INPUT, &error);
    merged.folder = output_folder_make(out, "");
    folder_make(path_join(out, "samples"));
    for (size_t i = 0; i < parts.count; ++i) {
        copy_frames(&parts.items[i], i + 1, out);
    }
    die_unless(run_derive(&merged, &error), STATUS_CANNOT_TELL, &error);
    run_write_samples(&merged);
    run_describe(&merged);
    report_write(&merged, out);
    run_write_summary(&merged);
    report_print(&merged);
    FOR_EACH (gap, gaps) {
        warn("%s", *gap);
    }
    printf("\nMerged into %s%s\n", out, merged.complete ? "" : ", which is not complete");
    return merged.complete ? STATUS_OK : STATUS_CANNOT_TELL;
}

static const Option OPTIONS[] = {
    {"--out", "DIR", "the merged run's folder, new or empty", false},
    {0},
};

const Command command_merge = {
    .name = "merge",
    .summary = "join shards, or runs that measured different things, into one run",
    .usage = "RUN... --out DIR",
    .details = "Parts that overlap are refused. A missing shard is named, the merged run is\n"
               "marked as not complete, and the exit status is 3.",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = merge,
};
