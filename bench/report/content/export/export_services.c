#include "report/content/export/export.h"

#include <math.h>

#include "base/units.h"
#include "formats/json.h"
#include "report/render/junit.h"

static void add_measure(Measures *measures, const char *name, const char *unit, Interval value) {
    if (isfinite(value.value)) {
        LIST_PUSH(*measures, (Measure){.name = name, .unit = unit, .value = value});
    }
}

// A service raises alarms on whatever it is given, so rough and unsteady figures are left out.
static Measures measures_of(const Record *record, const Reading *reading) {
    Measures measures = {0};
    if (reading->timed) {
        add_measure(&measures, "ratio", "× none", reading->metrics[METRIC_RATIO]);
    }
    const char *per = reading->item ? "ns/frame" : "ns/pair";
    // Bencher's built-in measure of nanoseconds has this name.
    add_measure(&measures, "latency", record->run ? per : "ns", reading->time);
    FOR_EACH_METRIC (metric) {
        if (metric->tracked && reading->counted) {
            bool allocations = text_ends_with(metric->name, "allocations");
            add_measure(&measures, metric->name,
                        allocations ? "allocations" : UNIT_NAMES[metric->unit],
                        reading->metrics[metric->id]);
        }
    }
    FOR_EACH (counter, reading->counters) {
        if (counter->lower_is_better) {
            add_measure(&measures, counter->name, counter->unit, counter->value);
        }
    }
    return measures;
}

static bool has_bounds(Interval value) {
    return isfinite(value.low) && isfinite(value.high);
}

const char *export_bencher(const Record *record) {
    json_object *document = json_object_new_object();
    FOR_EACH (reading, record->readings) {
        Measures measures = measures_of(record, reading);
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

const char *export_github(const Record *record) {
    json_object *document = json_object_new_array();
    FOR_EACH (reading, record->readings) {
        Measures measures = measures_of(record, reading);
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
                          text_format("%s\n%s", reading->group->setting, reading->group->machine));
        }
    }
    return json_finish(document);
}

const char *export_junit(const Record *record) {
    JunitCases cases = {0};
    FOR_EACH (reading, record->readings) {
        const char *figures = show_time(reading->time.value);
        if (record->run) {
            figures =
                text_format("%s, %s the time of " BASELINE ": %s", figures,
                            show_ratio(reading->judged.value), VERDICT_NAMES[reading->verdict]);
        }
        LIST_PUSH(cases, (JunitCase){.group = reading->group->name,
                                     .name = reading->strategy,
                                     .result = reading->failure ? JUNIT_FAILURE : JUNIT_PASSED,
                                     .message = reading->failure ? reading->failure : figures});
    }
    if (!record->complete) {
        LIST_PUSH(cases, (JunitCase){.group = "poolbench",
                                     .name = "run",
                                     .result = JUNIT_ERROR,
                                     .message = "the run is not complete"});
    }
    return junit_xml(record->tool, cases, record->notes);
}
