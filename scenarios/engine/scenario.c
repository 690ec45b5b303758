#include "scenario.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SCENARIOS = 64 };

static const Scenario *scenarios[MAX_SCENARIOS];
static size_t scenario_count;

void scenario_register(const Scenario *scenario) {
    if (scenario_count == MAX_SCENARIOS) {
        scenario_fail("more than %d scenarios", MAX_SCENARIOS);
    }
    scenarios[scenario_count++] = scenario;
}

const Scenario *scenario_at(size_t index) {
    return index < scenario_count ? scenarios[index] : NULL;
}

void scenario_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    _Exit(EXIT_FAILURE);
}
