#include "report/content/foreign/tables.h"

#include <math.h>

#include "base/units.h"
#include "report/content/foreign/charts.h"

enum { MIN_SAMPLES_TO_COMPARE = 3 };

Table foreign_files_table(const ResultSet *set) {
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
    if (benchmark->label) {
        table_text(table, benchmark->label);
    }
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
            text_list_add_all(&headers, TEXTS(set->labels.items[file],
                                              text_format("%s against %s", set->labels.items[file],
                                                          set->labels.items[0])));
        }
        return headers;
    }
    TextList headers = TEXTS("benchmark", "median", "fastest", "slowest", "samples");
    FOR_EACH (row, set->rows) {
        if (row->first->label) {
            LIST_PUSH(headers, "label");
            break;
        }
    }
    return headers;
}

Table foreign_times_table(const ResultSet *set) {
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
    Table table = {.headers =
                       set->files.count > 1 ? TEXTS("benchmark", "file") : TEXTS("benchmark")};
    text_list_add_all(&table.headers, headers);
    return table;
}

static void row_by_file(Table *table, const ResultSet *set, const ForeignResults *file,
                        const ForeignBenchmark *benchmark) {
    table_row(table, NULL);
    table_text(table, benchmark->title);
    if (set->files.count > 1) {
        table_text(table, set->labels.items[file - set->files.items]);
    }
}

Table foreign_failures_table(const ResultSet *set) {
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

Table foreign_counters_table(const ResultSet *set, TextList counters) {
    Table table = table_by_file(set, (TextList){0});
    FOR_EACH (name, counters) {
        LIST_PUSH(table.headers, counter_label(*name));
    }
    FOR_EACH (file, set->files) {
        FOR_EACH (benchmark, file->benchmarks) {
            if (benchmark->failure || benchmark->counters.count == 0) {
                continue;
            }
            row_by_file(&table, set, file, benchmark);
            FOR_EACH (name, counters) {
                add_figure(&table, foreign_counter(benchmark, *name));
            }
        }
    }
    return table;
}
