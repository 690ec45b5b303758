#include "report/content/foreign/foreign.h"

#include "base/names.h"
#include "report/content/foreign/charts.h"
#include "report/content/foreign/tables.h"
#include "report/render/terminal.h"

// Every value is in a table; these only keep the page to a size that a browser opens.
enum { MAX_TIME_CHARTS = 100, MAX_COUNTER_CHARTS = 40, MAX_COUNTERS_SHOWN = 24 };

static const char CAUTION[] =
    "These benchmarks ran one after another, so a change in the machine's speed can look like a "
    "difference between them.";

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
                    LIST_PUSH(counters, (Subject){.counter = counter});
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
        LIST_PUSH(names, counter->counter->name);
        Charts charts = foreign_charts(set, *counter);
        if (charts.count > 0) {
            document_heading(document, 3, counter_label(counter->counter->name));
        }
        add_charts(document, charts, MAX_COUNTER_CHARTS / counters.count);
    }
    document_heading(document, 3, "All counters");
    document_table(document, foreign_counters_table(set, names));
    document_name(document, "counters");
}

Document foreign_document(const ResultSet *set) {
    Document document = {.title = "Benchmark results", .subtitle = text_join_and(set->labels)};
    document_heading(&document, 2, "Wall time");
    document_paragraph(&document, CAUTION);
    document_name(&document, "caution");
    if (set->files.count > 1) {
        add_charts(&document, foreign_charts(set, (Subject){.relative = true}), MAX_COUNTER_CHARTS);
    }
    add_charts(&document, foreign_charts(set, (Subject){0}), MAX_TIME_CHARTS);
    document_heading(&document, 3, "All times");
    document_table(&document, foreign_times_table(set));
    document_name(&document, "times");
    Table failures = foreign_failures_table(set);
    if (failures.rows.count > 0) {
        document_heading(&document, 2, "Without a result");
        document_table(&document, failures);
        document_name(&document, "failures");
        add_charts(&document, foreign_charts(set, (Subject){.of_failures = true}),
                   MAX_COUNTER_CHARTS);
    }
    add_counters(&document, set);
    document_heading(&document, 2, "What was read");
    document_table(&document, foreign_files_table(set));
    document_name(&document, "files");
    document_list(&document, notes_of(set));
    document_name(&document, "notes");
    return document;
}

void foreign_print(const ResultSet *set) {
    Document document = {0};
    document_table(&document, foreign_times_table(set));
    document_table(&document, foreign_failures_table(set));
    document_paragraph(&document, CAUTION);
    document_print(&document, stdout);
}
