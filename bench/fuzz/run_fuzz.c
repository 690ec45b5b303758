// An input is a summary or a run's samples, and after a zero byte the frames of its first case.
// Whatever the reader accepts, the commands must be able to use.
#include "analysis/change_points.h"
#include "analysis/compare.h"
#include "analysis/merge.h"
#include "analysis/summary.h"
#include "formats/run/run_files.h"
#include "fuzz/fuzz.h"
#include "report/content/export/export.h"
#include "report/content/run/report.h"

static void use_summary(const Run *run) {
    Record record = record_of(run);
    export_csv(&record);
    export_bencher(&record);
    export_github(&record);
    export_junit(&record);
    export_markdown(&record);
    compare_records(&record, &record, DEFAULT_TOLERANCE);
    History history = {0};
    for (int day = 0; day < 7; ++day) {
        history_add(&history, (Night){.name = "night", .seconds = 86400.0 * day}, &record);
    }
    history_sort(&history);
    change_points_of(&history, DEFAULT_TOLERANCE);
}

static void use_samples(Run *run) {
    run_describe(run);
    report_document(run);
    Run merged;
    Error error = {0};
    runs_merge((Runs){run, 1}, &merged, &(TextList){0}, &error);
}

void fuzz_input(FuzzInput input) {
    Run run;
    Error error = {0};
    if (run_read_summary(fuzz_file("samples/run.json", input.first), &run, &error)) {
        use_summary(&run);
    }
    // zlib reads plain text as it is.
    fuzz_file("samples/frames.csv.gz", input.rest);
    if (run_read(fuzz_folder(), &run, &error)) {
        use_samples(&run);
    }
}
