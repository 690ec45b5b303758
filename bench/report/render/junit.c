#include "report/render/junit.h"

#include "report/render/escape.h"

static const char *const ELEMENTS[] = {[JUNIT_PASSED] = "system-out",
                                       [JUNIT_FAILURE] = "failure",
                                       [JUNIT_ERROR] = "error",
                                       [JUNIT_SKIPPED] = "skipped"};

static void add_case(Buffer *xml, const JunitCase *item) {
    const char *element = ELEMENTS[item->result];
    const char *message = escape_html(item->message);
    buffer_printf(xml, "    <testcase classname=\"%s\" name=\"%s\" time=\"0\">\n",
                  escape_html(item->group), escape_html(item->name));
    if (item->result == JUNIT_PASSED) {
        buffer_printf(xml, "      <%s>%s</%s>\n", element, message, element);
    } else {
        buffer_printf(xml, "      <%s message=\"%s\">%s</%s>\n", element, message,
                      item->detail ? escape_html(item->detail) : "", element);
    }
    buffer_add(xml, "    </testcase>\n");
}

const char *junit_xml(const char *suite, JunitCases cases, TextList notes) {
    size_t counts[COUNT_OF(ELEMENTS)] = {0};
    FOR_EACH (item, cases) {
        ++counts[item->result];
    }
    const char *totals =
        text_format("name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", escape_html(suite),
                    cases.count, counts[JUNIT_FAILURE], counts[JUNIT_ERROR]);
    Buffer xml = {0};
    buffer_printf(&xml,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                  "  <testsuite %s skipped=\"%zu\">\n",
                  totals, totals, counts[JUNIT_SKIPPED]);
    FOR_EACH (item, cases) {
        add_case(&xml, item);
    }
    buffer_printf(&xml, "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n",
                  escape_html(text_join(notes, "\n")));
    return xml.chars;
}
