#include "report/content/gate/comparison.h"

#include "formats/json.h"
#include "report/content/gate/comparison_words.h"
#include "report/render/document_print.h"
#include "report/render/junit.h"
#include "report/render/markdown.h"

enum { COMPARISON_FORMAT = 1, TERMINAL_ROWS = 15, MARKDOWN_ROWS = 10 };

void comparison_print(const Comparison *comparison) {
    Document document = comparison_document(comparison, SIZE_MAX, TERMINAL_ROWS);
    document_heading(&document, 2, comparison_outcome(comparison));
    document_print(&document, stdout);
}

static const char *as_markdown(const Comparison *comparison) {
    Document document = comparison_document(comparison, MARKDOWN_ROWS, MARKDOWN_ROWS);
    return text_format("# %s\n\n%s", markdown_escape(comparison_outcome(comparison)),
                       markdown_blocks(&document));
}

static void add_change(json_object *changes, const Change *change) {
    static const char *const outcomes[] = {[CHANGE_NONE] = "unchanged",
                                           [CHANGE_IMPROVED] = "improved",
                                           [CHANGE_REGRESSED] = "regressed",
                                           [CHANGE_UNCLEAR] = "unclear",
                                           [CHANGE_NOT_COMPARABLE] = "not comparable"};
    json_object *object = json_append_object(changes);
    json_set_text(object, "case", change->label);
    json_set_text(object, "measure", change->measure);
    json_set_text(object, "outcome", outcomes[change->outcome]);
    json_set_text(object, "unit", UNIT_NAMES[change->unit]);
    json_set_number(object, "old", change->old_value);
    json_set_number(object, "new", change->new_value);
    json_object *ratio = json_add_object(object, "ratio");
    json_set_number(ratio, "value", change->ratio.value);
    json_set_number(ratio, "low", change->ratio.low);
    json_set_number(ratio, "high", change->ratio.high);
    json_set_number(object, "resolution", change->resolution);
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
    json_object_object_add(document, "notes", json_of_texts(comparison_notes(comparison)));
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
        LIST_PUSH(cases, (JunitCase){change->label, change->measure, results[change->outcome],
                                     change_show(change), change->reproduce});
    }
    // Skipped cases alone would show as a pass.
    if (comparison->status == STATUS_CANNOT_TELL) {
        LIST_PUSH(cases, (JunitCase){"poolbench", "outcome", JUNIT_ERROR,
                                     comparison_outcome(comparison), NULL});
    }
    return junit_xml("poolbench", cases, comparison_notes(comparison));
}

void comparison_write(const Comparison *comparison, const char *folder) {
    file_write_text(path_join(folder, "comparison.md"), as_markdown(comparison));
    file_write_text(path_join(folder, "junit.xml"), as_junit(comparison));
    file_write_text(path_join(folder, "comparison.json"), as_json(comparison));
}
