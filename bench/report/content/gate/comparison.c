#include "report/content/gate/comparison.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/process.h"
#include "base/units.h"
#include "formats/run/comparison_file.h"
#include "report/content/gate/comparison_words.h"
#include "report/render/junit.h"
#include "report/render/markdown.h"
#include "report/render/terminal.h"

enum { TERMINAL_ROWS = 15, MARKDOWN_ROWS = 10, CHART_ROWS = 60 };

// What matters most comes first.
static const ChangeOutcome ORDER[] = {CHANGE_REGRESSED, CHANGE_UNCLEAR, CHANGE_IMPROVED,
                                      CHANGE_NOT_COMPARABLE, CHANGE_NONE};

const char *commit_show(const char *commit) {
    enum { ENOUGH_DIGITS = 12, FULL_DIGITS = 40 };
    size_t digits = strspn(commit, "0123456789abcdef");
    return digits >= FULL_DIGITS ? text_format("%.*s%s", ENOUGH_DIGITS, commit, commit + digits)
                                 : commit;
}

static const char *side_show(const char *name, const char *commit) {
    return commit && !strstr(name, commit_show(commit))
               ? text_format("%s (%s)", name, commit_show(commit))
               : name;
}

static const char *sides_show(Comparison comparison) {
    comparison.old_name =
        comparison.old_name ? side_show(comparison.old_name, comparison.old_commit) : NULL;
    comparison.new_name = side_show(comparison.new_name, comparison.new_commit);
    return comparison_sides(&comparison);
}

void comparison_print(const Comparison *comparison) {
    Document document = {.title = comparison_outcome(comparison)};
    document_paragraph(&document, sides_show(*comparison));
    comparison_describe(&document, comparison, TERMINAL_ROWS);
    document_heading(&document, 2, document.title);
    document_print(&document, stdout);
}

static void add_row(Table *table, const Change *change) {
    table_row(table, NULL);
    table_text(table, change->label);
    table_text(table, measure_words(change->measure));
    double values[] = {change->old_value, change->new_value};
    FOR_EACH (value, AS_LIST(values)) {
        table_shown(table, isnan(*value) ? "" : figure_show(change->unit, *value), *value);
    }
    table_shown(table, isfinite(change->ratio.value) ? ratio_show(change->ratio) : "",
                change->ratio.value);
    const char *remark = change->reason == REASON_CONFIRMED ? NULL : change_remark(change);
    const char *outcome = text_format("%s%s%s", OUTCOME_NAMES[change->outcome], remark ? ": " : "",
                                      remark ? remark : "");
    table_text(table, change->first_bad_commit
                          ? text_format("%s. %s", outcome, change_blame(change))
                          : outcome);
}

const char *comparison_markdown(const Comparison *comparison) {
    Document document = {.title = comparison_outcome(comparison)};
    document_paragraph(&document, sides_show(*comparison));
    Table table = {.headers = TEXTS("case", "measure", "old", "new", "change", "outcome")};
    TextList rest = {0};
    FOR_EACH (outcome, AS_LIST(ORDER)) {
        Changes changes = changes_with(comparison, *outcome);
        changes = LIST_SORTED(change, changes,
                              *outcome == CHANGE_NONE && change->reason != REASON_CODE_MOVED);
        size_t left_out = 0;
        FOR_EACH (change, changes) {
            bool dull = *outcome == CHANGE_NONE && change->old_value == change->new_value &&
                        unit_is_exact(change->unit);
            if (table.rows.count < MARKDOWN_ROWS && !dull) {
                add_row(&table, change);
            } else {
                ++left_out;
            }
        }
        if (left_out > 0) {
            LIST_PUSH(rest, text_format("%zu %s", left_out, OUTCOME_NAMES[*outcome]));
        }
    }
    document_table(&document, table);
    if (rest.count > 0) {
        document_paragraph(&document, text_format("Not shown: %s. All are in " COMPARISON_FILE ".",
                                                  text_join_and(rest)));
    }
    Changes regressed = changes_with(comparison, CHANGE_REGRESSED);
    document_code(&document, "sh", regressed.count > 0 ? regressed.items->reproduce : NULL);
    document_list(&document, comparison_notes(comparison));
    return markdown_page(&document);
}

static const char *as_json(Comparison comparison) {
    comparison.notes = comparison_notes(&comparison);
    comparison.changes = LIST_COPY(comparison.changes);
    FOR_EACH (change, comparison.changes) {
        change->remark = change_remark(change);
    }
    return comparison_json(comparison, comparison_outcome(&comparison));
}

const char *comparison_junit(const Comparison *comparison) {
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
    Panel panel = {.title = measure_words(measure),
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

static bool is_drawn(const Change *change) {
    return change->ratio.value > 0 && change->outcome != CHANGE_NOT_COMPARABLE &&
           !text_starts_with(change->measure, "budget") &&
           !(unit_is_exact(change->unit) && change->outcome == CHANGE_NONE);
}

static const char *outcome_words(const Change *change) {
    if (change->outcome != CHANGE_NONE) {
        return OUTCOME_NAMES[change->outcome];
    }
    return change->reason == REASON_CODE_MOVED ? "code that only moved" : "within the limit";
}

static const char *largest_change(const Comparison *comparison) {
    Changes judged = LIST_FILTER(change, comparison->changes, is_drawn(change));
    const Change *largest = LIST_SORTED(change, judged, -fabs(log(change->ratio.value))).items;
    return judged.count > 0 ? text_format("The largest change is in %s, %s: %s, %s.",
                                          largest->label, measure_words(largest->measure),
                                          ratio_show(largest->ratio), outcome_words(largest))
                            : NULL;
}

// A panel for each measure, with the regressions on top.
Chart comparison_chart(const Comparison *comparison) {
    Chart chart = {.name = "changes",
                   .title = "How much each case changed",
                   .subtitle = "A dot is the new side over the old, and its line is the interval",
                   .alt = largest_change(comparison)};
    for (size_t i = 0; i < COUNT_OF(ORDER); ++i) {
        Changes changes = changes_with(comparison, ORDER[i]);
        FOR_EACH (change, changes) {
            if (!is_drawn(change)) {
                continue;
            }
            Panel *panel = chart_panel(&chart, empty_panel(comparison, change->measure));
            if (panel->series.count < CHART_ROWS) {
                panel_add_row(panel, change->label, NO_STRATEGY, change->ratio,
                              change->outcome == CHANGE_NONE && change->reason != REASON_CODE_MOVED
                                  ? NULL
                                  : outcome_words(change));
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
    document_paragraph(&document, sides_show(*comparison));
    // A CI job without gnuplot still gets its verdict.
    if (tool_exists("gnuplot")) {
        document_chart(&document, comparison_chart(comparison));
    } else {
        document_paragraph(&document, "There is no chart, because gnuplot is not installed.");
    }
    comparison_describe(&document, comparison, SIZE_MAX);
    document_write(&document, folder);
}

void comparison_write(const Comparison *comparison, const char *folder) {
    file_write_text(path_join(folder, "comparison.md"), comparison_markdown(comparison));
    file_write_text(path_join(folder, "junit.xml"), comparison_junit(comparison));
    file_write_text(path_join(folder, COMPARISON_FILE), as_json(*comparison));
    write_report(comparison, folder);
}
