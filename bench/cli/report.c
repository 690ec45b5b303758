#include <stdio.h>
#include <stdlib.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/output_folder.h"
#include "formats/run/run_files.h"
#include "report/content/foreign/foreign.h"
#include "report/content/run/report.h"

typedef struct {
    Run run;
    const char *name; // of its folder, or of its file if that is no summary.json
    bool has_samples;
} StoredRun;
typedef LIST_OF(StoredRun) StoredRuns;

static StoredRun read_source(const char *path) {
    StoredRun source = {.has_samples = run_sampled_folder(path) != NULL};
    Error error = {0};
    die_unless(run_read_fullest(path, &source.run, &error), STATUS_BAD_INPUT, &error);
    TextList folders = text_split(source.run.folder, "/");
    bool by_file = !path_is_folder(path) && !text_equal(path_name(path), "summary.json");
    source.name = by_file || folders.count == 0 ? path_stem(path) : *LIST_LAST(folders);
    if (source.has_samples) {
        run_describe(&source.run);
    } else {
        LIST_PUSH(source.run.notes, "This report was drawn from a summary alone, so it lacks the "
                                    "charts and figures that need raw samples.");
    }
    return source;
}

static void move_files(const char *from, const char *to) {
    folder_make(to);
    TextList names = folder_list(from);
    FOR_EACH (name, names) {
        const char *source = path_join(from, *name);
        const char *target = path_join(to, *name);
        if (path_is_folder(source)) {
            move_files(source, target);
        } else if (rename(source, target) != 0) {
            die_of_write_failure(target);
        }
    }
}

// The whole report is drawn aside first, so that a failure leaves the folder as it was.
static void draw(const Run *run, const char *folder) {
    char *draft = text_format("%s", path_join(folder, ".poolbench-XXXXXX"));
    if (!mkdtemp(draft)) {
        die_of_write_failure(folder);
    }
    cleanup_add_tree(draft);
    report_write(run, draft);
    stop_if_interrupted();
    move_files(draft, folder);
    tree_remove(draft);
    cleanup_forget_path(draft);
}

static const char *subfolder_for(const StoredRun *source, const char *out, NameIndex *taken) {
    const char *name = chart_name(source->name);
    size_t uses = name_count(taken, name);
    const char *folder = path_join(out, uses > 1 ? text_format("%s.%zu", name, uses) : name);
    return output_folder_make(folder, "");
}

static Status report_runs(TextList paths, const char *out) {
    StoredRuns sources = LIST_MAP(StoredRuns, path, paths, read_source(*path));
    NameIndex taken = {0};
    FOR_EACH (source, sources) {
        const Run *run = &source->run;
        // A summary alone gives a poorer report, which must not replace the one beside it.
        bool in_place = !out && source->has_samples;
        const char *folder = run->folder;
        if (out && sources.count > 1) {
            folder = subfolder_for(source, out, &taken);
        } else if (!in_place) {
            folder = output_folder_make(out, "-report");
        }
        draw(run, folder);
        if (in_place) {
            run_write_summary(run);
        }
        fputs(source == sources.items ? "" : "\n", stdout);
        report_print(run);
        printf("\nReport: %s\n", path_join(folder, "report.html"));
    }
    return STATUS_OK;
}

static Status report_foreign(TextList paths, const char *out) {
    ResultSet set;
    Error error;
    die_unless(result_set_read(paths, &set, &error), STATUS_BAD_INPUT, &error);
    result_set_arrange(&set);
    Document document = foreign_document(&set);
    const char *folder = output_folder_make(out, "-report");
    document_write(&document, folder);
    foreign_print(&set);
    printf("\nReport: %s\n", path_join(folder, "report.html"));
    return STATUS_OK;
}

static Status report(const Arguments *arguments) {
    const char *out = argument(arguments, "--out");
    TextList paths = arguments->operands;
    const char **missing = LIST_FIND(path, paths, !path_exists(*path));
    if (missing) {
        die(STATUS_BAD_INPUT, "%s: no such file or folder", *missing);
    }
    TextList runs = LIST_FILTER(path, paths, run_sampled_folder(*path) || path_is_run(*path));
    TextList others = LIST_FILTER(path, paths, !text_list_has(runs, *path));
    if (runs.count > 0 && others.count > 0) {
        die(STATUS_BAD_INPUT, "%s is a poolbench run and %s is not; report them separately",
            runs.items[0], others.items[0]);
    }
    output_folder_check(out);
    return runs.count > 0 ? report_runs(runs, out) : report_foreign(others, out);
}

static const Option OPTIONS[] = {
    {"--out", "DIR", "the folder for the report, new or empty", false},
    {0},
};

const Command command_report = {
    .name = "report",
    .summary = "draw runs or other tools' results; never measures",
    .usage = "PATH... [--out DIR]",
    .details =
        "A run, given as its folder or its summary.json, is redrawn in place; with --out, several\n"
        "runs get a subfolder each. JSON files of Google Benchmark, hyperfine or BenchmarkDotNet "
        "are\n"
        "drawn side by side, by default into a new folder under ./results.\n\n"
        "Examples:\n"
        "  poolbench report results/latest\n"
        "  poolbench report before.json after.json --out comparison",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = report,
};
