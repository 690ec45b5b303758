#include <math.h>

#include "report/content/answers/rule.h"

// A worst frame has no interval, and varies by about half of this between equal runs.
static const double TAIL_NOISE = 1.25;

static bool has_figures(const Group *group, const char *strategy) {
    const Case *item = strategy ? group_case(group, strategy) : group->cases.items;
    return item && !item->failure;
}

Groups question_groups(const Question *question) {
    Groups groups = {0};
    FOR_EACH (group, question->groups) {
        if (has_figures(group, question->strategy) && has_figures(group, question->other)) {
            LIST_PUSH(groups, *group);
        }
    }
    return groups;
}

Interval question_figure(const Question *question, const Group *group) {
    return case_interval(group_case(group, question->strategy), question->metric->id);
}

const char *question_place(const Question *question, const Group *group) {
    if (!group->context.point) {
        return text_format("in %s", group->scenario);
    }
    FOR_EACH (other, question->groups) {
        if (!text_equal(other->scenario, group->scenario)) {
            return text_format("in %s at %s", group->scenario, group->context.point);
        }
    }
    return text_format("at %s", group->context.point);
}

bool figures_differ(const Metric *metric, Interval a, Interval b) {
    if (unit_is_exact(metric->unit)) {
        return a.value != b.value;
    }
    Interval lower = a.value < b.value ? a : b;
    Interval upper = a.value < b.value ? b : a;
    if (isnan(lower.high) || isnan(upper.low)) {
        return upper.value > lower.value * TAIL_NOISE;
    }
    return upper.value - lower.value > hypot(lower.high - lower.value, upper.value - upper.low);
}
