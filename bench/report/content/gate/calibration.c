#include "report/content/gate/calibration.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/units.h"
#include "model/readings.h"

static const char *machine_state(bool busy) {
    return busy ? "Beside a busy process" : "On a quiet machine";
}

static const char *out_of(size_t count, const Condition *condition) {
    return text_format("%zu of %zu", count, condition->gates);
}

static const char *condition_name(const Condition *condition) {
    return text_format("%s, tolerance %s",
                       condition->slowdown > 0
                           ? text_format("%s slower", show_percent(condition->slowdown))
                           : "equal code",
                       show_percent(condition->tolerance));
}

static const char *finding(const Calibration *calibration, bool busy) {
    TextList passed = {0};
    TextList caught = {0};
    FOR_EACH (condition, calibration->conditions) {
        const char *tolerance = show_percent(condition->tolerance);
        if (condition->busy == busy && condition->slowdown > 0) {
            LIST_PUSH(caught,
                      text_format("%s in %s (tolerance %s)", show_percent(condition->slowdown),
                                  out_of(condition->failed, condition), tolerance));
        } else if (condition->busy == busy) {
            size_t passes = condition->gates - condition->failed - condition->untold;
            LIST_PUSH(passed,
                      text_format("%s gates (tolerance %s)", out_of(passes, condition), tolerance));
        }
    }
    return text_format("%s, equal code passed %s. The gate caught a slowdown of %s.",
                       machine_state(busy), text_join_and(passed), text_join_and(caught));
}

static Table rates(const Calibration *calibration, bool busy) {
    Table table = {.title = machine_state(busy),
                   .headers = TEXTS("new code", "measured", "gate exits 1", "gate exits 3",
                                    "usual method alarms", "time")};
    FOR_EACH (condition, calibration->conditions) {
        if (condition->busy == busy) {
            double measured = median(condition->measured);
            table_row(&table, NULL);
            table_text(&table, condition_name(condition));
            table_shown(&table, show_change(measured), measured);
            size_t counts[] = {condition->failed, condition->untold, condition->usual_alarms};
            for (size_t i = 0; i < COUNT_OF(counts); ++i) {
                table_shown(&table, out_of(counts[i], condition), (double)counts[i]);
            }
            table_number(&table, UNIT_NANOSECONDS, mean(condition->seconds) * 1e9);
        }
    }
    return table;
}

static Panel alarms(const Calibration *calibration, bool busy) {
    Panel panel = {.title = machine_state(busy),
                   .shape = SHAPE_ROWS,
                   .x = {.categories = TEXTS("gate", "usual method")},
                   .y = {"runs that raise an alarm", UNIT_SHARE, .scale = SCALE_LINEAR}};
    FOR_EACH (condition, calibration->conditions) {
        if (condition->busy == busy) {
            Series *row = panel_series(&panel, condition_name(condition));
            double gates = (double)condition->gates;
            LIST_PUSH(row->points,
                      (Point){.x = 0, .y = exactly((double)condition->failed / gates)});
            LIST_PUSH(row->points,
                      (Point){.x = 1, .y = exactly((double)condition->usual_alarms / gates)});
        }
    }
    return panel;
}

Document calibration_document(const Calibration *calibration) {
    const Run *run = &calibration->run;
    const char *origin = text_format("%s; %s; %.10s.", machine_show(&run->machine),
                                     build_show(&run->build), run->date);
    Document document = {.title = "The gate, calibrated", .subtitle = origin};
    TextList findings = TEXTS(finding(calibration, false), finding(calibration, true));
    if (calibration->conditions.items[0].gates < calibration->gates_wanted ||
        LIST_LAST(calibration->conditions)->gates < calibration->gates_wanted) {
        LIST_PUSH(findings, text_format("Time ran out before %zu gates; --minutes allows more.",
                                        calibration->gates_wanted));
    }
    document_heading(&document, 2, "Findings");
    document_list(&document, findings);
    Chart chart = {.name = "calibration",
                   .title = "Alarms, by how much slower the new code really is",
                   .subtitle = "Best: none on equal code, and all above the tolerance",
                   .alt = text_join(findings, " "),
                   .caption = origin,
                   .shared_scale = true};
    LIST_PUSH(chart.panels, alarms(calibration, false));
    LIST_PUSH(chart.panels, alarms(calibration, true));
    document_chart(&document, chart);
    document_table(&document, rates(calibration, false));
    document_table(&document, rates(calibration, true));
    document_heading(&document, 2, "Method");
    document_paragraph(
        &document,
        text_format(
            "Both sides are %s, built in layouts that they never share, in %s. Equal code is gated "
            "in all of them at once. A slowdown is arithmetic added to one frame in 16 of one "
            "scenario, each in turn; that scenario is gated with a whole suite's caution and only "
            "its own share of the time. \"Measured\" is the median change that the gates found, "
            "and \"time\" their mean length without builds. The usual method runs the old code 12 "
            "times, then the new, and raises an alarm if any scenario is slower by a U test at "
            "0.05. The busy process writes through 64 MiB without pause.",
            calibration->strategy, text_join_and(calibration->scenarios)));
    return document;
}
