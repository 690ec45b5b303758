#include "report/content/run/words.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NAMED = 3 };

const char *show_brief(Unit unit, Interval value) {
    Axis axis = {.unit = unit};
    const char *shown = axis_show(&axis, value.value);
    if (!(value.low < value.high)) {
        return shown;
    }
    static const char NUMBER[] = "-0123456789.,";
    const char *low = axis_show(&axis, value.low);
    const char *high = axis_show(&axis, value.high);
    const char *suffix = shown + strspn(shown, NUMBER);
    int low_length = (int)strspn(low, NUMBER);
    int high_length = (int)strspn(high, NUMBER);
    if (value.low < 0 || !text_equal(low + low_length, suffix) ||
        !text_equal(high + high_length, suffix)) {
        return axis_show_interval(&axis, value);
    }
    return text_format("%s (%.*s–%.*s)", shown, low_length, low, high_length, high);
}

const char *show_rough_time(double nanoseconds) {
    static const struct {
        const char *name;
        double size, limit;
    } UNITS[] = {{"ns", 1, 1000},    {"µs", 1e3, 1000}, {"ms", 1e6, 1000},          {"s", 1e9, 100},
                 {"min", 60e9, 100}, {"h", 3600e9, 48}, {"days", 86400e9, INFINITY}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(UNITS) && nanoseconds >= UNITS[unit].size * UNITS[unit].limit) {
        ++unit;
    }
    double value = nanoseconds / UNITS[unit].size;
    return text_format("%s %s", value < 10 ? text_format("%.2g", value) : show_count(value),
                       UNITS[unit].name);
}

const char *compared(double ratio) {
    if (ratio < 0.5) {
        return text_format("is %s times as fast as", show_number(1 / ratio));
    }
    if (ratio < 2) {
        return text_format(ratio < 1 ? "takes %.0f%% less time than" : "is %.0f%% slower than",
                           fabs(ratio - 1) * 100);
    }
    return text_format("takes %s times as long as", show_number(ratio));
}

const char *rival_name(const char *strategy) {
    return is_baseline(strategy) ? "not pooling" : as_code(strategy);
}

const char *join_some(TextList names) {
    if (names.count <= MAX_NAMED + 1) {
        return text_join_and(names);
    }
    TextList first = {.items = names.items, .count = MAX_NAMED};
    return text_format("%s and %zu more", text_join(first, ", "), names.count - MAX_NAMED);
}

const char *join_code(TextList names) {
    return join_some(LIST_MAP(TextList, name, names, as_code(*name)));
}

const char *with_article(const char *figure) {
    const char *whole = text_copy(figure, strspn(figure, "0123456789"));
    bool vowel = *whole == '8' || text_equal(whole, "11") || text_equal(whole, "18");
    return text_format("%s %s", vowel ? "an" : "a", figure);
}

const char *capitalized(const char *text) {
    char *copy = text_format("%s", text);
    copy[0] = (char)toupper((unsigned char)copy[0]);
    return copy;
}

void say(TextList *sentences, const char *format, ...) {
    va_list values;
    va_start(values, format);
    LIST_PUSH(*sentences, capitalized(text_format_list(format, values)));
    va_end(values);
}

TextList without_nulls(TextList texts) {
    return LIST_FILTER(text, texts, *text != NULL);
}

const char *phrase_of(TextList parts) {
    parts = without_nulls(parts);
    return parts.count > 0 ? text_join(parts, ", ") : NULL;
}

const char *paragraph_of(TextList sentences) {
    sentences = without_nulls(sentences);
    return sentences.count > 0 ? text_join(sentences, " ") : NULL;
}

void table_interval(Table *table, Unit unit, Interval value) {
    table_shown(table, isnan(value.value) ? "" : show_brief(unit, value), value.value);
}

void table_figure(Table *table, Unit unit, double value) {
    table_interval(table, unit, exactly(value));
}

void table_verdict(Table *table, const char *strategy, Verdict verdict) {
    static const Tone TONES[] = {[VERDICT_SAME] = TONE_PLAIN,
                                 [VERDICT_FASTER] = TONE_GOOD,
                                 [VERDICT_SLOWER] = TONE_BAD,
                                 [VERDICT_UNCLEAR] = TONE_FAINT,
                                 [VERDICT_FAILED] = TONE_BAD};
    bool baseline = is_baseline(strategy) && verdict != VERDICT_FAILED;
    table_text(table, baseline ? "baseline" : VERDICT_NAMES[verdict]);
    table_tone(table, baseline ? TONE_FAINT : TONES[verdict]);
}

static bool cell_tells(Cell cell) {
    return *cell.text && !text_equal(cell.text, "0");
}

Table table_pruned(Table table) {
    return table_without(table, (TextList){0});
}

Table table_without(Table table, TextList headers) {
    Table pruned = {.title = table.title};
    FOR_EACH (row, table.rows) {
        table_row(&pruned, row->strategy);
    }
    for (size_t column = 0; column < table.headers.count; ++column) {
        if (!text_list_has(headers, table.headers.items[column]) &&
            LIST_FIND(row, table.rows, cell_tells(row_cell(row, column)))) {
            LIST_PUSH(pruned.headers, table.headers.items[column]);
            FOR_EACH (row, pruned.rows) {
                LIST_PUSH(row->cells, row_cell(&table.rows.items[row - pruned.rows.items], column));
            }
        }
    }
    return pruned.headers.count > 1 ? pruned : (Table){0};
}
