#include "report/content/export/export.h"

#include <math.h>
#include <string.h>

#include "model/readings.h"
#include "report/render/escape.h"

static void add_text(Buffer *csv, const char *text) {
    buffer_printf(csv, "%s,", escape_csv(text));
}

static void add_number(Buffer *csv, double number) {
    buffer_add(csv, isfinite(number) ? text_format("%.12g,", number) : ",");
}

static const char HEADER[] =
    "case,scenario,params,strategy,verdict,ratio,ratio_low,ratio_high,ns_per_pair,frame_ns_mean,"
    "frame_ns_p50,frame_ns_p99,frame_ns_max,frames_over_budget,acquires,releases,peak_live,"
    "play_allocations,setup_allocations,peak_bytes,digest,failure,date,commit,machine\n";

static void add_row(Buffer *csv, const Run *run, const Reading *reading) {
    Case no_frames = case_new(NULL);
    const Case *item = reading->item ? reading->item : &no_frames;
    const char *names[] = {reading->label, reading->bench->scenario, reading->bench->setting,
                           reading->strategy, VERDICT_NAMES[reading->verdict]};
    const double numbers[] = {reading->ratio.value,
                              reading->ratio.low,
                              reading->ratio.high,
                              reading->item ? NAN : reading->time.value,
                              item->metrics[METRIC_MEAN_FRAME].value,
                              item->metrics[METRIC_MEDIAN_FRAME].value,
                              item->metrics[METRIC_P99_FRAME].value,
                              item->metrics[METRIC_WORST_FRAME].value,
                              item->metrics[METRIC_FRAMES_OVER_BUDGET].value,
                              item->metrics[METRIC_ACQUIRES].value,
                              item->metrics[METRIC_RELEASES].value,
                              item->metrics[METRIC_PEAK_LIVE].value,
                              reading->counts[COUNT_PLAY_ALLOCATIONS],
                              reading->counts[COUNT_SETUP_ALLOCATIONS],
                              reading->counts[COUNT_PEAK_BYTES]};
    const char *context[] = {item->digest, reading->failure, run->date, run->commit,
                             reading->bench->machine};
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        add_text(csv, names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); ++i) {
        add_number(csv, reading->failure ? NAN : numbers[i]);
    }
    for (size_t i = 0; i < COUNT_OF(context); ++i) {
        add_text(csv, context[i]);
    }
    csv->chars[csv->length - 1] = '\n';
}

const char *export_csv(const Run *run) {
    Buffer csv = {0};
    buffer_add(&csv, HEADER);
    Readings readings = readings_of(run);
    FOR_EACH (reading, readings) {
        add_row(&csv, run, reading);
    }
    return csv.chars;
}
