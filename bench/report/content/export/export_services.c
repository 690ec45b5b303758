#include "report/content/export/export.h"

#include <math.h>

#include "analysis/compare.h"
#include "base/units.h"
#include "formats/json.h"
#include "report/content/gate/comparison.h"
#include "report/render/junit.h"

typedef struct {
    const char *name, *unit;
    Interval value;
} Figure;
typedef LIST_OF(Figure) Figures;

static void add_figure(Figures *figures, const char *name, const char *unit, Interval value) {
    if (isfinite(value.value)) {
        LIST_PUSH(*figures, (Figure){.name = name, .unit = unit, .value = value});
    }
}

// A service raises alarms on whatever it is given, so rough and unsteady figures are left out.
static Figures figures_of(const Record *record, const Reading *reading) {
    Figures figures = {0};
    if (reading->timed && (record->run || record->gate)) {
        add_figure(&figures, "ratio", record->run ? "× none" : "× old", reading->judged);
    }
    const char *per =
        record->run && group_is_micro(reading->group->played) ? "ns/pair" : "ns/frame";
    // Bencher's built-in measure of nanoseconds has this name.
    add_figure(&figures, "latency", record->run ? per : "ns", reading->time);
    Measures measures = reading_measures(reading);
    FOR_EACH (measure, measures) {
        bool allocations = text_ends_with(measure->name, "allocations");
        if (measure->lower_is_better && (reading->counted || !record->run)) {
            add_figure(&figures, measure->name,
                       allocations ? "allocations" : UNIT_NAMES[measure->unit], measure->value);
        }
    }
    return figures;
}

static bool has_bounds(Interval value) {
    return isfinite(value.low) && isfinite(value.high);
}

const char *export_bencher(const Record *record) {
    json_object *document = json_object_new_object();
    FOR_EACH (reading, record->readings) {
        Figures figures = figures_of(record, reading);
        json_object *benchmark = figures.count ? json_add_object(document, reading->label) : NULL;
        FOR_EACH (figure, figures) {
            json_object *metric = json_add_object(benchmark, figure->name);
            json_set_number(metric, "value", figure->value.value);
            if (has_bounds(figure->value)) {
                json_set_number(metric, "lower_value", figure->value.low);
                json_set_number(metric, "upper_value", figure->value.high);
            }
        }
    }
    return json_finish(document);
}

const char *export_github(const Record *record) {
    json_object *document = json_object_new_array();
    FOR_EACH (reading, record->readings) {
        Figures figures = figures_of(record, reading);
        FOR_EACH (figure, figures) {
            json_object *entry = json_append_object(document);
            Interval value = figure->value;
            json_set_text(entry, "name", text_format("%s %s", reading->label, figure->name));
            json_set_text(entry, "unit", figure->unit);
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
    if (record->gate) {
        return comparison_junit(record->gate);
    }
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
