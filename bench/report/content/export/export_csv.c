#include "report/content/export/export.h"

#include <glib.h>

#include "base/names.h"
#include "formats/run/comparison_file.h"
#include "report/render/csv.h"

// One piece of code writes the header and the rows, so that they can't fall out of step.
typedef struct {
    Buffer csv;
    bool is_header;
} Sheet;

static void add_text(Sheet *sheet, const char *name, const char *text) {
    csv_text(&sheet->csv, sheet->is_header ? name : text);
}

static void add_number(Sheet *sheet, const char *name, double number) {
    if (sheet->is_header) {
        csv_text(&sheet->csv, name);
    } else {
        csv_number(&sheet->csv, number);
    }
}

static void add_interval(Sheet *sheet, const char *name, Interval value, bool with_bounds) {
    add_number(sheet, name, value.value);
    if (with_bounds) {
        add_number(sheet, text_format("%s_low", name), value.low);
        add_number(sheet, text_format("%s_high", name), value.high);
    }
}

static void add_metrics(Sheet *sheet, const Reading *reading, size_t first, size_t last) {
    for (const Metric *metric = &METRICS[first]; metric <= &METRICS[last]; ++metric) {
        const char *name = g_strdelimit(text_format("%s", metric->name), ".", '_');
        add_interval(sheet, name, reading->metrics[metric->id], metric->has_interval);
    }
}

static void add_origin(Sheet *sheet, const Record *record, const Reading *reading) {
    add_text(sheet, "failure", reading->failure);
    add_text(sheet, "date", record->date);
    add_text(sheet, "commit", record->commit);
    add_text(sheet, "machine", reading->group->machine);
}

// Scripts count columns, so those up to "machine" keep their places.
static void add_case(Sheet *sheet, const Record *record, const Reading *reading) {
    const ReadingGroup *group = reading->group;
    add_text(sheet, "scenario", group->scenario);
    add_text(sheet, "params", group->setting);
    add_text(sheet, "strategy", reading->strategy);
    add_text(sheet, "verdict", VERDICT_NAMES[reading->verdict]);
    add_metrics(sheet, reading, METRIC_RATIO, METRIC_RATIO);
    add_number(sheet, "ns_per_pair",
               group->played && group_is_micro(group->played) ? reading->time.value : NAN);
    add_metrics(sheet, reading, METRIC_RATIO + 1, METRIC_PEAK_BYTES);
    add_text(sheet, "digest", reading->item ? reading->item->digest : NULL);
    add_origin(sheet, record, reading);
    add_text(sheet, "runtime",
             group->played && group->played->runtime ? group->played->runtime : "c");
    add_metrics(sheet, reading, METRIC_PEAK_BYTES + 1, METRIC_COUNT - 1);
}

static void add_benchmark(Sheet *sheet, const Record *record, const Reading *reading,
                          TextList counters) {
    add_interval(sheet, "time_ns", reading->time, true);
    add_origin(sheet, record, reading);
    if (record->gate) {
        const Change *time = reading->change;
        add_text(sheet, "old_commit", record->gate->old_commit);
        add_number(sheet, "old_time_ns",
                   time && time->unit == UNIT_NANOSECONDS ? time->old_value : NAN);
        add_interval(sheet, "ratio", reading->judged, true);
        add_text(sheet, "outcome", time ? OUTCOME_NAMES[time->outcome] : NULL);
    }
    FOR_EACH (name, counters) {
        const Measure *found =
            LIST_FIND(counter, reading->counters, text_equal(counter->name, *name));
        add_number(sheet, *name, found ? found->value.value : NAN);
    }
}

const char *export_csv(const Record *record) {
    enum { MAX_COUNTER_COLUMNS = 256 };
    NameIndex counters = {0};
    FOR_EACH (reading, record->readings) {
        for (size_t i = 0;
             i < reading->counters.count && counters.names.count < MAX_COUNTER_COLUMNS; ++i) {
            name_number(&counters, reading->counters.items[i].name);
        }
    }
    Sheet sheet = {0};
    // A blank reading gives the header, so that a record without cases has one too.
    Reading blank = reading_new(&(ReadingGroup){0}, NULL, NULL);
    for (size_t i = 0; i <= record->readings.count; ++i) {
        const Reading *reading = i == 0 ? &blank : &record->readings.items[i - 1];
        sheet.is_header = i == 0;
        add_text(&sheet, "case", reading->label);
        if (record->run) {
            add_case(&sheet, record, reading);
        } else {
            add_benchmark(&sheet, record, reading, counters.names);
        }
        csv_end_row(&sheet.csv);
    }
    return sheet.csv.chars;
}
