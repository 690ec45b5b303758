#include "report/content/export/export.h"

#include "model/readings.h"
#include "report/render/markdown.h"

enum { MAX_ROWS = 30 };

static const Reading *fastest_of(Readings readings, const ReadingGroup *bench) {
    const Reading *fastest = NULL;
    FOR_EACH (reading, readings) {
        bool contends = reading->bench == bench && reading->timed && reading->ratio.value > 0 &&
                        !(reading->item && reading->item->reference);
        if (contends && (!fastest || reading->ratio.value < fastest->ratio.value)) {
            fastest = reading;
        }
    }
    return fastest;
}

static void add_row(Table *table, const Reading *fastest) {
    Axis ratios = {.unit = UNIT_RATIO};
    table_row(table, fastest->strategy);
    table_text(table, fastest->bench->name);
    table_text(table, fastest->strategy);
    table_shown(table, axis_show_interval(&ratios, fastest->ratio), fastest->ratio.value);
    table_text(table, VERDICT_NAMES[fastest->verdict]);
    table_number(table, UNIT_NANOSECONDS, fastest->time.value);
    table_number(table, UNIT_BYTES, fastest->counts[COUNT_PEAK_BYTES]);
}

const char *export_markdown(const Run *run) {
    Table table = {.headers = TEXTS("case", "fastest pool", "time over none", "verdict",
                                    "per frame or pair", "peak memory")};
    TextList notes = run->complete ? (TextList){0} : TEXTS("This run is not complete.");
    size_t left_out = 0;
    Readings readings = readings_of(run);
    FOR_EACH (reading, readings) {
        if (reading->failure) {
            LIST_PUSH(notes, text_format("%s failed: %s", reading->label, reading->failure));
        } else if (reading == fastest_of(readings, reading->bench)) {
            if (table.rows.count < MAX_ROWS) {
                add_row(&table, reading);
            } else {
                ++left_out;
            }
        }
    }
    if (left_out) {
        LIST_PUSH(notes, text_format("%zu more rows are in the full report.", left_out));
    }
    text_list_add_all(&notes, run->notes);
    Document document = {0};
    document_heading(&document, 1, "poolbench results");
    document_paragraph(&document,
                       text_format("%zu cases, measured on %s with %s; date %s, commit %s.",
                                   readings.count, machine_show(&run->machine),
                                   build_show(&run->build), run->date ? run->date : "unknown",
                                   run->commit ? run->commit : "unknown"));
    document_table(&document, table);
    document_list(&document, notes);
    return markdown_blocks(&document);
}
