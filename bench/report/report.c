#include "report/report.h"

static Table ranking(const Group *group) {
    Table table = {group_label(group), TEXTS("strategy", "time", "verdict", "frame"), {0}};
    FOR_EACH (item, group->cases) {
        table_row(&table, item->strategy);
        table_text(&table, item->strategy);
        table_text(&table, axis_show_interval(&(Axis){.unit = UNIT_RATIO}, item->ratio));
        table_text(&table, VERDICT_NAMES[item->verdict]);
        table_number(&table, UNIT_NANOSECONDS, item->frame_ns.mean);
    }
    return table;
}

Document report_document(const Run *run) {
    Document document = {.title = "Object pools, measured"};
    FOR_EACH (group, run->groups) {
        document_table(&document, ranking(group));
    }
    return document;
}

void report_write(const Run *run, const char *folder) {
    Document document = report_document(run);
    document_write(&document, folder);
}

void report_print(const Run *run) {
    FOR_EACH (group, run->groups) {
        Table table = ranking(group);
        table_print(&table, stdout);
    }
}
