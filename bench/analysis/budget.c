#include "analysis/budget.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const struct {
    Unit unit;
    const char *name;
    double size;
} SUFFIXES[] = {
    {UNIT_NANOSECONDS, "ns", 1},   {UNIT_NANOSECONDS, "us", 1e3}, {UNIT_NANOSECONDS, "µs", 1e3},
    {UNIT_NANOSECONDS, "ms", 1e6}, {UNIT_NANOSECONDS, "s", 1e9},  {UNIT_BYTES, "B", 1},
    {UNIT_BYTES, "KiB", 0x1p10},   {UNIT_BYTES, "MiB", 0x1p20},   {UNIT_BYTES, "GiB", 0x1p30}};

static bool parse_limit(const char *text, Budget *budget, Error *error) {
    size_t digits = strspn(text, "0123456789.eE+-");
    const char *suffix = text_trim(text + digits);
    double size = *suffix ? NAN : 1;
    TextList known = {0};
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); ++i) {
        if (SUFFIXES[i].unit == budget->field->unit) {
            LIST_PUSH(known, SUFFIXES[i].name);
            size = strcasecmp(suffix, SUFFIXES[i].name) == 0 ? SUFFIXES[i].size : size;
        }
    }
    if (!text_to_number(text_copy(text, digits), &budget->most) || !(budget->most * size >= 0)) {
        return FAIL(error, "the limit must be a number from 0 up%s%s",
                    known.count > 0 ? ", alone or with one of " : "", text_join(known, ", "));
    }
    budget->most *= size;
    return true;
}

bool budget_parse(const char *text, Budget *budget, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(error, "expected FIELD=MAX, such as play_allocations=0");
    }
    const char *name = text_trim(text_copy(text, (size_t)(equals - text)));
    budget->field = metric_find(name);
    if (!budget->field) {
        return FAIL(error, "unknown field '%s'; %s", name, text_suggest(name, metric_names()));
    }
    return parse_limit(text_trim(equals + 1), budget, error);
}

Change budget_judge(Budget budget, const char *label, const Case *item) {
    double figure = case_value(item, budget.field->id);
    Change change = change_between(label, text_format("budget %s", budget.field->name),
                                   budget.field->unit, budget.most, figure);
    change.outcome = figure <= budget.most ? CHANGE_NONE : CHANGE_REGRESSED;
    return change;
}
