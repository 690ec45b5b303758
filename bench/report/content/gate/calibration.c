#include "report/content/gate/calibration.h"

#include "analysis/statistics.h"
#include "base/units.h"
#include "model/readings.h"

static const char *const TITLES[SUBJECT_COUNT] = {"Work added to a game's frames",
                                                  "Work added to a pool's calls",
                                                  "Work added to a Google Benchmark program"};

static const char *machine_state(bool busy) {
    return busy ? "beside a busy process" : "quiet machine";
}

static const char *change_name(const Condition *condition) {
    static const char *const HOW[COST_COUNT] = {
        [COST_STEADY] = "", [COST_RARE] = ", now and then", [COST_WAIT] = ", by waiting"};
    if (condition->slowdown == 0) {
        return condition->cost == COST_MOVED ? "code that only moved" : "equal code";
    }
    return text_format("%s slower%s", show_percent(condition->slowdown), HOW[condition->cost]);
}

static const char *condition_name(const Condition *condition) {
    return text_format("%s, tolerance %s", change_name(condition),
                       show_percent(condition->tolerance));
}

static void add_count(Table *table, size_t count, size_t gates) {
    table_shown(table, text_format("%zu of %zu", count, gates), (double)count);
}

static const Condition *steady(const Subject *subject, bool busy, double slowdown) {
    return LIST_FIND(condition, subject->conditions,
                     condition->busy == busy && condition->cost == COST_STEADY &&
                         condition->slowdown == slowdown);
}

static void add_alarms(Table *table, const Condition *condition, bool usual) {
    if (condition) {
        add_count(table, usual ? condition->usual_alarms : condition->failed, condition->gates);
    } else {
        table_shown(table, "not run", NAN);
    }
}

// The conditions at the gate's own tolerance, with equal code and with 5% added.
static Table summary(const Calibration *calibration) {
    Table table = {.headers = TEXTS("subject", "machine", "false alarms", "5% caught",
                                    "usual: false alarms", "usual: 5% caught")};
    FOR_EACH (subject, calibration->subjects) {
        for (int busy = 0; busy <= 1; ++busy) {
            const Condition *equal = steady(subject, busy, 0);
            const Condition *slowed = steady(subject, busy, 0.05);
            if (equal || slowed) {
                table_row(&table, NULL);
                table_text(&table, SUBJECT_NAMES[subject->kind]);
                table_text(&table, machine_state(busy));
                add_alarms(&table, equal, false);
                add_alarms(&table, slowed, false);
                add_alarms(&table, equal, true);
                add_alarms(&table, slowed, true);
            }
        }
    }
    return table;
}

static Table rates(const Subject *subject) {
    Table table = {.headers = TEXTS("the new side", "tolerance", "machine", "measured",
                                    "gate exits 1", "gate exits 3", "usual method alarms", "time")};
    FOR_EACH (condition, subject->conditions) {
        double measured = median(condition->measured);
        table_row(&table, NULL);
        table_shown(&table, change_name(condition), condition->slowdown);
        table_number(&table, UNIT_SHARE, condition->tolerance);
        table_text(&table, condition->busy ? "busy" : "quiet");
        table_shown(&table, show_change(measured), measured);
        add_count(&table, condition->failed, condition->gates);
        add_count(&table, condition->untold, condition->gates);
        add_count(&table, condition->usual_alarms, condition->gates);
        table_number(&table, UNIT_NANOSECONDS, mean(condition->seconds) * 1e9);
    }
    return table;
}

static Panel alarms(const Subject *subject, bool busy) {
    Panel panel = {
        .title = text_format("%s, %s", SUBJECT_NAMES[subject->kind], machine_state(busy)),
        .shape = SHAPE_ROWS,
        .x = {.categories = TEXTS("gate", "usual method")},
        .y = {.label = "runs that raise an alarm", .unit = UNIT_SHARE, .scale = SCALE_LINEAR}};
    FOR_EACH (condition, subject->conditions) {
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

static const char *method(const Subject *subject) {
    const char *cases = text_join_and(subject->cases);
    if (subject->kind == SUBJECT_BENCHMARKS) {
        size_t excused = 0;
        FOR_EACH (condition, subject->conditions) {
            excused += condition->cost == COST_MOVED ? condition->excused : 0;
        }
        return text_format(
            "Both sides are copies of one program of %zu benchmarks, whose full length is 0.1 s. "
            "A slowed benchmark does its work that much more often: steadily, or saved up for "
            "every 40 ms of work, which no short sample reaches. Or it sleeps for that share of "
            "every 2 ms. Code that only moved is the program built again, with padding before "
            "each function; %zu of its regressions were put down to that. The usual method is "
            "--benchmark_repetitions=%d, with samples as long as the gate's short ones.",
            subject->cases.count, excused, USUAL_BENCHMARK_REPETITIONS);
    }
    return text_format(
        "Both sides are %s, built in layouts that they never share, in %s. %s The usual method "
        "plays each side %d times.",
        subject->strategy, cases,
        subject->kind == SUBJECT_FRAMES
            ? "A slowdown is arithmetic added to one frame in 16."
            : "A slowdown is arithmetic inside one acquire in 256, enough to slow the whole game "
              "by that much. Equal code also plays the cases that a default gate adds.",
        USUAL_GAME_REPETITIONS);
}

Document calibration_document(const Calibration *calibration) {
    const Run *run = &calibration->run;
    const char *origin = text_format("%s; %s; %.10s.", machine_show(&run->machine),
                                     build_show(&run->build), run->date);
    Document document = {.title = "The gate, calibrated", .subtitle = origin};
    document_heading(&document, 2, "Findings");
    document_table(&document, summary(calibration));
    Chart chart = {.name = "calibration",
                   .title = "Alarms, by how much slower the new code really is",
                   .subtitle = "Best: none on equal code, and all above the tolerance",
                   .alt =
                       "How often the gate and the usual method raise an alarm at each slowdown.",
                   .caption = origin,
                   .shared_scale = true};
    FOR_EACH (subject, calibration->subjects) {
        LIST_PUSH(chart.panels, alarms(subject, false));
        LIST_PUSH(chart.panels, alarms(subject, true));
    }
    chart.panels = LIST_FILTER(panel, chart.panels, panel->series.count > 0);
    document_chart(&document, chart);
    FOR_EACH (subject, calibration->subjects) {
        document_heading(&document, 2, TITLES[subject->kind]);
        document_table(&document, rates(subject));
        document_paragraph(&document, text_format("%s This took %.1f minutes.", method(subject),
                                                  subject->seconds / 60));
        if (subject->conditions.items->gates < subject->gates_wanted ||
            LIST_LAST(subject->conditions)->gates < subject->gates_wanted) {
            document_paragraph(&document,
                               text_format("Time ran out before %zu gates; --minutes allows more.",
                                           subject->gates_wanted));
        }
    }
    document_heading(&document, 2, "Method");
    document_paragraph(
        &document,
        "Equal code is gated in all of a subject's cases at once. A slowdown goes into one case, "
        "each in turn, which is gated with the whole suite's caution and only its own share of the "
        "time. \"Measured\" is the median change that the gates found, and \"time\" their mean "
        "length without builds. The usual method runs all repetitions of the old code, then all of "
        "the new, and raises an alarm if any case is slower by a U test at 0.05. The busy process "
        "writes through 64 MiB without pause.");
    return document;
}
