#include "report/content/export/export.h"

#include "report/content/gate/comparison.h"
#include "report/render/markdown.h"

enum { MAX_ROWS = 30 };

// A group's readings lie side by side.
static Readings fastest_of_each_group(Readings readings) {
    Readings fastest = {0};
    FOR_EACH (reading, readings) {
        if (!reading->timed || !(reading->judged.value > 0) ||
            (reading->item && reading->item->reference)) {
            continue;
        }
        if (fastest.count == 0 || LIST_LAST(fastest)->group != reading->group) {
            LIST_PUSH(fastest, *reading);
        } else if (reading->judged.value < LIST_LAST(fastest)->judged.value) {
            *LIST_LAST(fastest) = *reading;
        }
    }
    return fastest;
}

static void add_row(Table *table, const Record *record, const Reading *reading) {
    table_row(table, NULL);
    if (record->run) {
        table_text(table, reading->group->name);
    }
    table_text(table, reading->strategy);
    Interval time = record->run ? reading->judged : reading->time;
    table_shown(table, axis_show_interval(&(Axis){.unit = record_unit(record)}, time), time.value);
    if (record->run) {
        table_text(table, VERDICT_NAMES[reading->verdict]);
        table_number(table, UNIT_NANOSECONDS, reading->time.value);
        table_number(table, UNIT_BYTES, reading->metrics[METRIC_PEAK_BYTES].value);
    }
}

const char *export_markdown(const Record *record) {
    if (record->gate) {
        return comparison_markdown(record->gate);
    }
    Table table = {.headers = record->run
                                  ? TEXTS("case", "fastest pool", "time against not pooling",
                                          "verdict", "per frame or pair", "peak memory")
                                  : TEXTS("benchmark", "median time (fastest to slowest)")};
    TextList notes = record->complete ? (TextList){0} : TEXTS("This run is not complete.");
    TextList machines = {0};
    TextList builds = {0};
    FOR_EACH (reading, record->readings) {
        text_list_add_once(&machines, reading->group->machine);
        text_list_add_once(&builds, reading->group->build);
        if (reading->failure) {
            LIST_PUSH(notes, text_format("%s failed: %s", reading->label, reading->failure));
        }
    }
    Readings shown = fastest_of_each_group(record->readings);
    for (size_t i = 0; i < shown.count && i < MAX_ROWS; ++i) {
        add_row(&table, record, &shown.items[i]);
    }
    if (shown.count > MAX_ROWS) {
        LIST_PUSH(notes,
                  text_format("%zu more rows are in the full report.", shown.count - MAX_ROWS));
    }
    LIST_APPEND(notes, record->notes);
    Document document = {.title = text_format("%s results", record->tool)};
    const char *day = record->date ? text_format(", %.10s", record->date) : "";
    const char *commit = record->commit ? text_format(", at commit %s", record->commit) : "";
    document_paragraph(&document,
                       text_format("Measured on %s with %s%s%s.", text_join_and(machines),
                                   text_join_and(builds), day, commit));
    document_table(&document, table);
    document_list(&document, notes);
    return markdown_page(&document);
}
