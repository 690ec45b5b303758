#include "report/content/export/export.h"

#include <glib.h>
#include <math.h>

#include "model/readings.h"
#include "report/render/csv.h"

// A null reading gives the header.
static void add_metrics(Buffer *csv, const Reading *reading, size_t first, size_t last) {
    for (const Metric *metric = &METRICS[first]; metric <= &METRICS[last]; ++metric) {
        const char *name = g_strdelimit(text_format("%s", metric->name), ".", '_');
        if (!reading) {
            buffer_printf(csv, metric->has_interval ? "%s,%s_low,%s_high," : "%s,", name, name,
                          name);
            continue;
        }
        Interval value = reading->item ? case_interval(reading->item, metric->id) : exactly(NAN);
        value = metric->id == METRIC_RATIO && !reading->failure ? reading->ratio : value;
        csv_number(csv, metric->id == METRIC_PEAK_BYTES && !reading->failure
                            ? reading->counts[COUNT_PEAK_BYTES]
                            : value.value);
        if (metric->has_interval) {
            csv_number(csv, value.low);
            csv_number(csv, value.high);
        }
    }
}

static void add_texts(Buffer *csv, TextList texts) {
    FOR_EACH (text, texts) {
        csv_text(csv, *text);
    }
}

// Scripts count columns, so those up to "machine" keep their places.
const char *export_csv(const Run *run) {
    Buffer csv = {0};
    buffer_add(&csv,
               "case,scenario,params,strategy,verdict,ratio,ratio_low,ratio_high,ns_per_pair,");
    add_metrics(&csv, NULL, METRIC_RATIO + 1, METRIC_PEAK_BYTES);
    buffer_add(&csv, "digest,failure,date,commit,machine,");
    add_metrics(&csv, NULL, METRIC_PEAK_BYTES + 1, METRIC_COUNT - 1);
    csv_end_row(&csv);
    Readings readings = readings_of(run);
    FOR_EACH (reading, readings) {
        const ReadingGroup *group = reading->bench;
        add_texts(&csv, TEXTS(reading->label, group->scenario, group->setting, reading->strategy,
                              VERDICT_NAMES[reading->verdict]));
        add_metrics(&csv, reading, METRIC_RATIO, METRIC_RATIO);
        csv_number(&csv, reading->item || reading->failure ? NAN : reading->time.value);
        add_metrics(&csv, reading, METRIC_RATIO + 1, METRIC_PEAK_BYTES);
        add_texts(&csv, TEXTS(reading->item ? reading->item->digest : NULL, reading->failure,
                              run->date, run->commit, group->machine));
        add_metrics(&csv, reading, METRIC_PEAK_BYTES + 1, METRIC_COUNT - 1);
        csv_end_row(&csv);
    }
    return csv.chars;
}
