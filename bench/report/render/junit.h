// JUnit XML, which CI services show as a list of tests.
#ifndef REPORT_RENDER_JUNIT_H
#define REPORT_RENDER_JUNIT_H

#include "base/text.h"

typedef enum { JUNIT_PASSED, JUNIT_FAILURE, JUNIT_ERROR, JUNIT_SKIPPED } JunitResult;

typedef struct {
    const char *group, *name;
    JunitResult result;
    const char *message; // the figures, or what went wrong
    const char *detail;  // or null
} JunitCase;
typedef LIST_OF(JunitCase) JunitCases;

const char *junit_xml(const char *suite, JunitCases cases, TextList notes);

#endif
