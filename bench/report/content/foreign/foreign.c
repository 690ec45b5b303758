#include "report/content/foreign/foreign.h"

#include "base/names.h"
#include "report/content/foreign/charts.h"
#include "report/content/foreign/tables.h"
#include "report/render/terminal.h"

// Every value is in a table; these only keep the page to a size that a browser opens.
enum { MAX_TIME_CHARTS = 100, MAX_COUNTER_CHARTS = 40, MAX_COUNTERS_SHOWN = 24 };
enum { MAX_ROWS_PRINTED = 60 };

static const char CAUTION[] =
    "These were measured one after another, not in lockstep, so a change in the machine's speed "
    "passes for a difference between benchmarks, and even samples that lie apart prove none.";

typedef LIST_OF(Subject) Subjects;

static TextList notes_of(const ResultSet *set) {
    TextList notes = {0};
    FOR_EACH (file, set->files) {
        TextList own = {0};
        text_list_add_all(&own, file->notes);
        FOR_EACH (benchmark, file->benchmarks) {
            if (!benchmark->failure && benchmark->wall.samples.count == 0) {
                LIST_PUSH(own,
                          "Where there are no raw samples, the file's own statistics are shown.");
                break;
            }
        }
        if (own.count > 0) {
            LIST_PUSH(notes, text_format("%s: %s", set->labels.items[file - set->files.items],
                                         text_join(own, " ")));
        }
    }
    return notes;
}

static Subjects counters_of(const ResultSet *set) {
    Subjects counters = {0};
    NameIndex names = {0};
    FOR_EACH (file, set->files) {
        FOR_EACH (benchmark, file->benchmarks) {
            FOR_EACH (counter, benchmark->counters) {
                if (!benchmark->failure && name_count(&names, counter->name) == 1) {
                    LIST_PUSH(counters, (Subject){.counter = counter->name, .unit = counter->unit});
                }
            }
        }
    }
    return counters;
}

static void add_charts(Document *document, Charts charts, size_t most) {
    for (size_t i = 0; i < charts.count && i < most; ++i) {
        document_chart(document, charts.items[i]);
    }
    if (charts.count > most) {
        document_paragraph(document, text_format("These are the first %zu of %zu charts; the table "
                                                 "has every value.",
                                                 most, charts.count));
    }
}

static void add_counters(Document *document, const ResultSet *set) {
    Subjects counters = counters_of(set);
    if (counters.count == 0) {
        return;
    }
    document_heading(document, 2, "Counters");
    if (counters.count > MAX_COUNTERS_SHOWN) {
        document_paragraph(document,
                           text_format("These are the first %d of %zu counters; poolbench "
                                       "inspect lists them all.",
                                       MAX_COUNTERS_SHOWN, counters.count));
        counters.count = MAX_COUNTERS_SHOWN;
    }
    TextList names = {0};
    FOR_EACH (counter, counters) {
        LIST_PUSH(names, counter->counter);
        document_heading(document, 3, counter->counter);
        add_charts(document, foreign_charts(set, *counter), MAX_COUNTER_CHARTS / counters.count);
    }
    document_heading(document, 3, "All counters");
    document_table(document, foreign_counters_table(set, names));
    document_name(document, "counters");
}

Document foreign_document(const ResultSet *set) {
    Document document = {.title = "Benchmark results", .subtitle = text_join_and(set->labels)};
    document_paragraph(&document, CAUTION);
    document_name(&document, "caution");
    document_table(&document, foreign_files_table(set));
    document_name(&document, "files");
    document_list(&document, notes_of(set));
    document_name(&document, "notes");
    Table failures = foreign_failures_table(set);
    if (failures.rows.count > 0) {
        document_heading(&document, 2, "Without a result");
        document_table(&document, failures);
        document_name(&document, "failures");
        Subject until_failure = {.unit = UNIT_NANOSECONDS, .of_failures = true};
        add_charts(&document, foreign_charts(set, until_failure), MAX_COUNTER_CHARTS);
    }
    document_heading(&document, 2, "Wall time");
    add_charts(&document, foreign_charts(set, (Subject){.unit = UNIT_NANOSECONDS}),
               MAX_TIME_CHARTS);
    document_heading(&document, 3, "All times");
    document_table(&document, foreign_times_table(set));
    document_name(&document, "times");
    add_counters(&document, set);
    return document;
}

static void print_start_of(Table table) {
    size_t count = table.rows.count;
    if (count == 0) {
        return;
    }
    table.rows.count = count < MAX_ROWS_PRINTED ? count : MAX_ROWS_PRINTED;
    table_print(&table, stdout);
    if (count > table.rows.count) {
        printf("... and %zu more in the report\n", count - table.rows.count);
    }
    putchar('\n');
}

void foreign_print(const ResultSet *set) {
    print_start_of(foreign_times_table(set));
    print_start_of(foreign_failures_table(set));
    terminal_paragraph(stdout, "", CAUTION);
}
