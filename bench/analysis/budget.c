#include "analysis/budget.h"

#include <string.h>

#include "base/units.h"

static bool parse_limit(const char *text, Budget *budget, Error *error) {
    if (budget->field->unit == UNIT_NANOSECONDS) {
        return time_parse(text, 1, &budget->most, error);
    }
    if (budget->field->unit == UNIT_BYTES) {
        return bytes_parse(text, 1, &budget->most, error);
    }
    return (text_to_number(text, &budget->most) && budget->most >= 0) ||
           FAIL(error, "the limit must be a number from 0 up");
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
    if (isnan(figure)) {
        change.outcome = CHANGE_UNCLEAR;
        change.reason = REASON_NOT_MEASURED;
        change.bars_passing = true;
    }
    return change;
}
