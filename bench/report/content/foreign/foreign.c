#include "report/content/foreign/foreign.h"

#include "base/names.h"
#include "base/units.h"
#include "report/content/foreign/charts.h"
#include "report/render/terminal.h"

// Every value is in a table; these only keep the page to a size that a browser opens.
enum { MAX_TIME_CHARTS = 100, MAX_COUNTER_CHARTS = 40, MAX_COUNTERS_SHOWN = 24 };
enum { MIN_SAMPLES_TO_COMPARE = 3 };

static const char CAUTION[] =
    "These benchmarks ran one after another, so a change in the machine's speed can look like a "
    "difference between them.";

typedef LIST_OF(Subject) Subjects;

static Table files_table(const ResultSet *set) {
    Table table = {.headers = TEXTS("file", "tool", "machine", "date", "benchmarks")};
    FOR_EACH (file, set->files) {
        table_row(&table, NULL);
        table_text(&table, set->labels.items[file - set->files.items]);
        table_text(&table,
                   text_trim(text_format("%s %s", file->tool, file->version ? file->version : "")));
        table_text(&table, file->machine);
        table_text(&table, file->date);
        table_number(&table, UNIT_COUNT, (double)file->benchmarks.count);
    }
    return table;
}

static void add_figure(Table *table, const ForeignFigure *figure) {
    double value = figure ? figure_value(figure) : NAN;
    if (!figure || isnan(value)) {
        table_shown(table, "", NAN);
        return;
    }
    const char *shown = axis_show(&(Axis){.unit = figure->unit, .rate = figure->rate}, value);
    table_shown(table, isnan(figure->median) ? text_format("%s (mean)", shown) : shown, value);
}

static void add_time(Table *table, const ForeignBenchmark *benchmark) {
    if (benchmark && !benchmark->failure) {
        add_figure(table, &benchmark->wall);
        return;
    }
    const char *absence = !benchmark ? "missing" : foreign_failure_word(benchmark);
    table_shown(table, absence, NAN);
    table_tone(table, benchmark ? TONE_BAD : TONE_FAINT);
}

static void add_details(Table *table, const ForeignBenchmark *benchmark) {
    const ForeignFigure *wall = &benchmark->wall;
    bool has_range = !benchmark->failure && wall->least < wall->most;
    table_shown(table, has_range ? show_time(wall->least) : "", has_range ? wall->least : NAN);
    table_shown(table, has_range ? show_time(wall->most) : "", has_range ? wall->most : NAN);
    table_number(table, UNIT_COUNT, (double)wall->samples.count);
    table_text(table, benchmark->label);
}

static const char *evidence(const ForeignFigure *a, const ForeignFigure *b) {
    if (a->samples.count < MIN_SAMPLES_TO_COMPARE || b->samples.count < MIN_SAMPLES_TO_COMPARE) {
        return "too few samples";
    }
    return a->most < b->least || b->most < a->least ? "samples apart" : "samples overlap";
}

static void add_ratio(Table *table, const ResultRow *row, size_t file) {
    const ForeignBenchmark *base = row->in_file[0];
    const ForeignBenchmark *other = row->in_file[file];
    double ratio = result_row_ratio(row, file);
    if (!base || !other || base->failure || other->failure) {
        table_shown(table, "", NAN);
    } else if (isnan(ratio)) {
        table_shown(table, "not comparable", NAN);
    } else {
        table_shown(table,
                    text_format("%s (%s)", show_ratio(ratio), evidence(&base->wall, &other->wall)),
                    ratio);
    }
}

static TextList times_headers(const ResultSet *set) {
    if (set->files.count > 1) {
        TextList headers = TEXTS("benchmark", set->labels.items[0]);
        for (size_t file = 1; file < set->files.count; ++file) {
            LIST_APPEND(headers, TEXTS(set->labels.items[file],
                                       text_format("%s against %s", set->labels.items[file],
                                                   set->labels.items[0])));
        }
        return headers;
    }
    TextList headers = TEXTS("benchmark", "median", "fastest", "slowest", "samples");
    if (LIST_FIND(row, set->rows, row->first->label)) {
        LIST_PUSH(headers, "label");
    }
    return headers;
}

static Table times_table(const ResultSet *set) {
    Table table = {.headers = times_headers(set)};
    FOR_EACH (row, set->rows) {
        table_row(&table, NULL);
        table_text(&table, row->first->title);
        add_time(&table, row->in_file[0]);
        if (set->files.count == 1) {
            add_details(&table, row->first);
        }
        for (size_t file = 1; file < set->files.count; ++file) {
            add_time(&table, row->in_file[file]);
            add_ratio(&table, row, file);
        }
    }
    return table;
}

// Starts a table with a row for each benchmark of each file, and such a row.
static Table table_by_file(const ResultSet *set, TextList headers) {
    TextList leading = set->files.count > 1 ? TEXTS("benchmark", "file") : TEXTS("benchmark");
    return (Table){.headers = LIST_CONCAT(leading, headers)};
}

static void row_by_file(Table *table, const ResultSet *set, const ForeignResults *file,
                        const ForeignBenchmark *benchmark) {
    table_row(table, NULL);
    table_text(table, benchmark->title);
    if (set->files.count > 1) {
        table_text(table, set->labels.items[file - set->files.items]);
    }
}

static Table failures_table(const ResultSet *set) {
    Table table = table_by_file(set, TEXTS("what happened"));
    FOR_EACH (file, set->files) {
        FOR_EACH (benchmark, file->benchmarks) {
            if (benchmark->failure) {
                row_by_file(&table, set, file, benchmark);
                table_text(&table, benchmark->failure);
                table_tone(&table, TONE_BAD);
            }
        }
    }
    return table;
}

static Table counters_table(const ResultSet *set, Subjects subjects) {
    Table table = table_by_file(
        set, LIST_MAP(TextList, subject, subjects, counter_label(subject->counter->name)));
    FOR_EACH (file, set->files) {
        FOR_EACH (benchmark, file->benchmarks) {
            if (benchmark->failure || benchmark->counters.count == 0) {
                continue;
            }
            row_by_file(&table, set, file, benchmark);
            FOR_EACH (subject, subjects) {
                add_figure(&table, foreign_counter(benchmark, subject->counter->name));
            }
        }
    }
    return table;
}

static TextList notes_of(const ResultSet *set) {
    TextList notes = {0};
    FOR_EACH (file, set->files) {
        TextList own = LIST_COPY(file->notes);
        if (LIST_FIND(item, file->benchmarks, !item->failure && item->wall.samples.count == 0)) {
            LIST_PUSH(own, "Where there are no raw samples, the file's own statistics are shown.");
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
    FOR_EACH (counter, counters) {
        Charts charts = foreign_charts(set, *counter);
        if (charts.count > 0) {
            document_heading(document, 3, counter_label(counter->counter->name));
        }
        add_charts(document, charts, MAX_COUNTER_CHARTS / counters.count);
    }
    document_heading(document, 3, "All counters");
    document_named_table(document, "counters", counters_table(set, counters));
}

Document foreign_document(const ResultSet *set) {
    Document document = {.title = "Benchmark results", .subtitle = text_join_and(set->labels)};
    document_heading(&document, 2, "Wall time");
    document_named_paragraph(&document, "caution", CAUTION);
    if (set->files.count > 1) {
        add_charts(&document, foreign_charts(set, (Subject){.relative = true}), MAX_COUNTER_CHARTS);
    }
    add_charts(&document, foreign_charts(set, (Subject){0}), MAX_TIME_CHARTS);
    document_heading(&document, 3, "All times");
    document_named_table(&document, "times", times_table(set));
    Table failures = failures_table(set);
    if (failures.rows.count > 0) {
        document_heading(&document, 2, "Without a result");
        document_named_table(&document, "failures", failures);
        add_charts(&document, foreign_charts(set, (Subject){.of_failures = true}),
                   MAX_COUNTER_CHARTS);
    }
    add_counters(&document, set);
    document_heading(&document, 2, "What was read");
    document_named_table(&document, "files", files_table(set));
    document_named_list(&document, "notes", notes_of(set));
    return document;
}

void foreign_print(const ResultSet *set) {
    Document document = {0};
    document_table(&document, times_table(set));
    document_table(&document, failures_table(set));
    document_paragraph(&document, CAUTION);
    document_print(&document, stdout);
}
