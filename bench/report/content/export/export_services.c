#include "report/content/export/export.h"

#include <math.h>

#include "base/units.h"
#include "formats/json.h"
#include "model/readings.h"
#include "report/render/junit.h"

typedef struct {
    const char *name, *unit;
    Interval value;
} Measure;
typedef LIST_OF(Measure) Measures;

static void add_measure(Measures *measures, const char *name, const char *unit, Interval value) {
    if (isfinite(value.value)) {
        LIST_PUSH(*measures, (Measure){name, unit, value});
    }
}

// A service raises alarms on whatever it is given, so rough and unsteady figures are left out.
static Measures measures_of(const Reading *reading) {
    Measures measures = {0};
    if (reading->timed) {
        add_measure(&measures, "ratio", "× none", reading->ratio);
    }
    if (!reading->failure) {
        // Bencher's built-in measure of nanoseconds has this name.
        add_measure(&measures, "latency", reading->item ? "ns/frame" : "ns/pair", reading->time);
    }
    for (size_t kind = 0; reading->counted && kind < COUNT_KINDS; ++kind) {
        add_measure(&measures, COUNTS[kind].name,
                    COUNTS[kind].unit == UNIT_BYTES ? "bytes" : "allocations",
                    exactly(reading->counts[kind]));
    }
    return measures;
}

static bool has_bounds(Interval value) {
    return isfinite(value.low) && isfinite(value.high);
}

const char *export_bencher(const Run *run) {
    json_object *document = json_object_new_object();
    Readings readings = readings_of(run);
    FOR_EACH (reading, readings) {
        Measures measures = measures_of(reading);
        json_object *benchmark = measures.count ? json_add_object(document, reading->label) : NULL;
        FOR_EACH (measure, measures) {
            json_object *metric = json_add_object(benchmark, measure->name);
            json_set_number(metric, "value", measure->value.value);
            if (has_bounds(measure->value)) {
                json_set_number(metric, "lower_value", measure->value.low);
                json_set_number(metric, "upper_value", measure->value.high);
            }
        }
    }
    return json_finish(document);
}

const char *export_github(const Run *run) {
    json_object *document = json_object_new_array();
    Readings readings = readings_of(run);
    FOR_EACH (reading, readings) {
        Measures measures = measures_of(reading);
        FOR_EACH (measure, measures) {
            json_object *entry = json_append_object(document);
            Interval value = measure->value;
            json_set_text(entry, "name", text_format("%s %s", reading->label, measure->name));
            json_set_text(entry, "unit", measure->unit);
            json_set_number(entry, "value", value.value);
            if (has_bounds(value)) {
                json_set_text(entry, "range", text_format("± %.3g", (value.high - value.low) / 2));
            }
            json_set_text(entry, "extra",
                          text_format("%s\n%s", reading->bench->setting, reading->bench->machine));
        }
    }
    return json_finish(document);
}

const char *export_junit(const Run *run) {
    JunitCases cases = {0};
    Readings readings = readings_of(run);
    FOR_EACH (reading, readings) {
        const char *figures =
            text_format("%s, %s the time of " BASELINE ": %s", show_time(reading->time.value),
                        show_ratio(reading->ratio.value), VERDICT_NAMES[reading->verdict]);
        LIST_PUSH(cases, (JunitCase){reading->bench->name, reading->strategy,
                                     reading->failure ? JUNIT_FAILURE : JUNIT_PASSED,
                                     reading->failure ? reading->failure : figures, NULL});
    }
    if (!run->complete) {
        LIST_PUSH(cases,
                  (JunitCase){"poolbench", "run", JUNIT_ERROR, "the run is not complete", NULL});
    }
    return junit_xml("poolbench", cases, run->notes);
}
