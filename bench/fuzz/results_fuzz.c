#include "analysis/change_points.h"
#include "analysis/compare.h"
#include "formats/inspect/inspection.h"
#include "formats/run/record_file.h"
#include "fuzz/fuzz.h"
#include "report/content/export/export.h"
#include "report/content/foreign/foreign.h"

static void follow(const Record *record) {
    export_csv(record);
    export_github(record);
    export_markdown(record);
    if (!record->gate) {
        compare_records(record, record, NAN);
    }
    History history = {0};
    for (int day = 0; day < 6; ++day) {
        history_add(&history, (Night){.name = "night", .seconds = 86400.0 * day}, record);
    }
    history_sort(&history);
    change_points_of(&history, DEFAULT_TOLERANCE);
}

void fuzz_input(FuzzInput input) {
    const char *path = fuzz_file("results.json", input.whole);
    Record record;
    Error error = {0};
    if (record_read(path, &record, &error)) {
        follow(&record);
    }
    ForeignResults results;
    if (!foreign_read(path, &results, &error)) {
        fuzz_require(text_starts_with(error.message, path), "an error names the file");
        return;
    }
    json_object *object = json_object_new_object();
    inspect_foreign(object, &results);
    json_finish(object);

    ResultSet set = {0};
    for (size_t copy = 0; copy <= input.whole.length % 2; ++copy) {
        LIST_PUSH(set.files, results);
    }
    result_set_arrange(&set);
    foreign_document(&set);
}
