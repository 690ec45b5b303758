#include "report/content/gate/comparison.h"

#include <math.h>

#include "base/process.h"
#include "base/units.h"
#include "formats/json.h"
#include "report/content/gate/comparison_words.h"
#include "report/render/junit.h"
#include "report/render/markdown.h"
#include "report/render/terminal.h"

enum { COMPARISON_FORMAT = 1, TERMINAL_ROWS = 15, MARKDOWN_ROWS = 10, CHART_ROWS = 60 };

static const char *const OUTCOMES[] = {[CHANGE_NONE] = "unchanged",
                                       [CHANGE_IMPROVED] = "improved",
                                       [CHANGE_REGRESSED] = "regressed",
                                       [CHANGE_UNCLEAR] = "unclear",
                                       [CHANGE_NOT_COMPARABLE] = "not comparable"};

static Document document_of(const Comparison *comparison, size_t most_regressions,
                            size_t most_rows) {
    Document document = {.title = comparison_outcome(comparison)};
    document_paragraph(&document, comparison_sides(comparison));
    comparison_describe(&document, comparison, most_regressions, most_rows);
    return document;
}

void comparison_print(const Comparison *comparison) {
    Document document = document_of(comparison, SIZE_MAX, TERMINAL_ROWS);
    document_heading(&document, 2, document.title);
    document_print(&document, stdout);
}

static void add_change(json_object *changes, const Change *change) {
    json_object *object = json_append_object(changes);
    json_set_text(object, "case", change->label);
    json_set_text(object, "measure", change->measure);
    json_set_text(object, "outcome", OUTCOMES[change->outcome]);
    json_set_text(object, "unit", UNIT_NAMES[change->unit]);
    json_set_number(object, "old", change->old_value);
    json_set_number(object, "new", change->new_value);
    json_object *ratio = json_add_object(object, "ratio");
    json_set_number(ratio, "value", change->ratio.value);
    json_set_number(ratio, "low", change->ratio.low);
    json_set_number(ratio, "high", change->ratio.high);
    json_set_number(object, "resolution", change->resolution);
    json_set_number(object, "tolerance", change->tolerance > 0 ? change->tolerance : NAN);
    json_set_text(object, "output", change->output ? text_trim(change->output) : NULL);
    json_set_text(object, "remark", change_remark(change));
    json_set_text(object, "reproduce", change->reproduce);
}

static const char *as_json(const Comparison *comparison) {
    json_object *document = json_object_new_object();
    json_set_number(document, "format", COMPARISON_FORMAT);
    json_set_text(document, "old", comparison->old_name);
    json_set_text(document, "new", comparison->new_name);
    json_set_number(document, "tolerance", comparison->tolerance);
    json_set_number(document, "status", comparison->status);
    json_set_text(document, "outcome", comparison_outcome(comparison));
    json_set_texts(document, "notes", comparison_notes(comparison));
    json_object *changes = json_add_array(document, "changes");
    FOR_EACH (change, comparison->changes) {
        add_change(changes, change);
    }
    return json_finish(document);
}

static const char *as_junit(const Comparison *comparison) {
    static const JunitResult results[] = {[CHANGE_NONE] = JUNIT_PASSED,
                                          [CHANGE_IMPROVED] = JUNIT_PASSED,
                                          [CHANGE_REGRESSED] = JUNIT_FAILURE,
                                          [CHANGE_UNCLEAR] = JUNIT_SKIPPED,
                                          [CHANGE_NOT_COMPARABLE] = JUNIT_SKIPPED};
    JunitCases cases = {0};
    FOR_EACH (change, comparison->changes) {
        LIST_PUSH(cases, (JunitCase){.group = change->label,
                                     .name = change->measure,
                                     .result = results[change->outcome],
                                     .message = change_show(change),
                                     .detail = change->reproduce});
    }
    // Skipped cases alone would show as a pass.
    if (comparison->status == STATUS_CANNOT_TELL) {
        LIST_PUSH(cases, (JunitCase){.group = "poolbench",
                                     .name = "outcome",
                                     .result = JUNIT_ERROR,
                                     .message = comparison_outcome(comparison)});
    }
    return junit_xml("poolbench", cases, comparison_notes(comparison));
}

static Panel empty_panel(const Comparison *comparison, const char *measure) {
    Panel panel = {.title = measure,
                   .shape = SHAPE_ROWS,
                   .y = {.label = "new over old", .unit = UNIT_RATIO, .better = BETTER_LOWER}};
    LIST_PUSH(panel.levels, (Guide){.at = 1});
    if (text_equal(measure, "time")) {
        LIST_PUSH(panel.levels, (Guide){.at = 1 + comparison->tolerance,
                                        .label = text_format("tolerance %s",
                                                             show_percent(comparison->tolerance))});
    }
    return panel;
}

// A panel for each measure, with the regressions on top.
static Chart chart_of(const Comparison *comparison) {
    static const ChangeOutcome ORDER[] = {CHANGE_REGRESSED, CHANGE_IMPROVED, CHANGE_UNCLEAR,
                                          CHANGE_NONE};
    Chart chart = {.name = "changes",
                   .title = "How much each case changed",
                   .subtitle = "A dot is the new side over the old, and its line is the interval",
                   .alt = comparison_outcome(comparison)};
    for (size_t i = 0; i < COUNT_OF(ORDER); ++i) {
        Changes changes = changes_with(comparison, ORDER[i]);
        FOR_EACH (change, changes) {
            if (!(change->ratio.value > 0) || text_starts_with(change->measure, "budget") ||
                (unit_is_exact(change->unit) && change->outcome == CHANGE_NONE)) {
                continue;
            }
            Panel *panel = chart_panel(&chart, empty_panel(comparison, change->measure));
            if (panel->series.count < CHART_ROWS) {
                panel_add_row(panel, change->label, NO_STRATEGY, change->ratio,
                              change->outcome == CHANGE_NONE ? NULL : OUTCOMES[change->outcome]);
            } else {
                chart.caption = text_format(
                    "A panel shows its first %d cases; all are listed below.", CHART_ROWS);
            }
        }
    }
    return chart;
}

static void write_report(const Comparison *comparison, const char *folder) {
    Document document = {.title = "Old against new",
                         .subtitle = comparison_outcome(comparison),
                         .tone = comparison->status == STATUS_OK ? TONE_GOOD : TONE_BAD};
    document_paragraph(&document, comparison_sides(comparison));
    // A CI job without gnuplot still gets its verdict.
    if (tool_exists("gnuplot")) {
        document_chart(&document, chart_of(comparison));
    } else {
        document_paragraph(&document, "There is no chart, because gnuplot is not installed.");
    }
    comparison_describe(&document, comparison, SIZE_MAX, SIZE_MAX);
    document_write(&document, folder);
}

void comparison_write(const Comparison *comparison, const char *folder) {
    Document brief = document_of(comparison, MARKDOWN_ROWS, MARKDOWN_ROWS);
    file_write_text(path_join(folder, "comparison.md"), markdown_page(&brief));
    file_write_text(path_join(folder, "junit.xml"), as_junit(comparison));
    file_write_text(path_join(folder, "comparison.json"), as_json(comparison));
    write_report(comparison, folder);
}
