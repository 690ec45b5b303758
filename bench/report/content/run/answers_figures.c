#include <glib.h>
#include <string.h>

#include "report/content/run/answers.h"
#include "report/content/run/captions.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

// A worst frame has no interval, and varies by about half of this between equal runs.
static const double TAIL_NOISE = 1.25;
// It may double by chance where it is small beside the whole gain of a ladder.
static const double MIN_BARE_SHARE = 0.1;

static Interval figure_in(const Question *question, const Group *group) {
    return case_interval(group_case(group, question->rule.strategy), question->rule.metric->id);
}

static const char *show_figure(const Question *question, double value) {
    return axis_show(&(Axis){.unit = question->rule.metric->unit}, value);
}

// "the load time for `queue` rises", but "the allocations in play for `queue` rise".
static const char *subject_with(const Question *question, const char *verb) {
    const Rule *rule = &question->rule;
    const char *whose = is_baseline(rule->strategy)
                            ? "without a pool"
                            : text_format("for %s", as_code(rule->strategy));
    return text_format("the %s %s %s%s", rule->metric->label, whose, verb,
                       rule->metric->unit == UNIT_COUNT ? "" : "s");
}

// The two come from separate groups, so their margins add in squares.
static Interval difference(Interval a, Interval b) {
    double value = a.value - b.value;
    return (Interval){.value = value,
                      .low = value - hypot(a.value - a.low, b.high - b.value),
                      .high = value + hypot(a.high - a.value, b.value - b.low)};
}

static bool figures_differ(const Question *question, Interval a, Interval b) {
    Interval gap = difference(a, b);
    if (question->rule.metric->combine == COMBINE_EXACT) {
        return fabs(gap.value) > 0;
    }
    return isnan(gap.low) ? fmax(a.value, b.value) > fmin(a.value, b.value) * TAIL_NOISE
                          : gap.low > 0 || gap.high < 0;
}

// Whether the last sentence that named any points named these two.
static bool spans_the_same(TextList answer, const char *from_place, const char *to_place) {
    for (size_t i = answer.count; i-- > 0;) {
        if (strstr(answer.items[i], " with ")) {
            return strstr(answer.items[i], text_format("%s to ", from_place)) &&
                   text_ends_with(answer.items[i], text_format("%s.", to_place));
        }
    }
    return false;
}

static void say_change(const Question *question, const char *lead, const Group *const ends[2],
                       const char *(*place_of)(const Question *, const Group *), TextList *answer) {
    const char *from_place = place_of(question, ends[0]);
    const char *to_place = place_of(question, ends[1]);
    Interval from = figure_in(question, ends[0]);
    Interval to = figure_in(question, ends[1]);
    const char *first = show_figure(question, from.value);
    const char *last = show_figure(question, to.value);
    if (figures_differ(question, from, to)) {
        bool known = !*lead && spans_the_same(*answer, from_place, to_place);
        say(answer, "%s%s from %s to %s.", lead,
            subject_with(question, to.value > from.value ? "rise" : "fall"),
            known ? first : text_format("%s %s", first, from_place),
            known ? last : text_format("%s %s", last, to_place));
    } else if (text_equal(first, last) && !isnan(to.value)) {
        say(answer, "%s%s at %s.", lead, subject_with(question, "stay"), last);
    } else if (!isnan(from.value + to.value)) {
        say(answer, "%s%s no clear change (%s, then %s).", lead, subject_with(question, "show"),
            first, last);
    }
}

// From the lowest to the highest, or the other way if that one comes first in the run.
void answer_values(const Question *question, TextList *answer) {
    GroupList rising = LIST_SORTED(group, question->groups, figure_in(question, *group).value);
    GroupList falling = LIST_SORTED(group, question->groups, -figure_in(question, *group).value);
    if (rising.count > 0) {
        const Group *ends[] = {MIN(*rising.items, *falling.items),
                               MAX(*rising.items, *falling.items)};
        say_change(question, "", ends, question_place, answer);
    }
}

// A line's points differ only in the last swept key. These are the others.
static const char *line_of(const Group *group) {
    Params held = group->context.swept;
    held.count -= held.count > 0;
    return held.count > 0 ? text_format("with %s, ", params_phrase(held)) : "";
}

static const char *end_of_line(const Question *question, const Group *group) {
    Params swept = group->context.swept;
    return swept.count > 0
               ? text_format("with %s",
                             params_phrase((Params){.items = LIST_LAST(swept), .count = 1}))
               : question_place(question, group);
}

void answer_change(const Question *question, TextList *answer) {
    TextList keys = LIST_MAP(TextList, group, question->groups, line_of(*group));
    GroupLists lines = groups_split(question->groups, keys);
    FOR_EACH (line, lines) {
        const Group *ends[] = {line->items[0], *LIST_LAST(*line)};
        if (line->count > 1 && (line == lines.items || line == LIST_LAST(lines))) {
            say_change(question, line_of(ends[0]), ends, end_of_line, answer);
        }
    }
}

void answer_rank(const Question *question, TextList *answer) {
    const Metric *metric = question->rule.metric;
    FOR_EACH (group, question->groups) {
        Panel pools = {.shape = SHAPE_ROWS, .y = metric_axis(metric->id)};
        CaseList ranked = LIST_FILTER(item, cases_ranked(*group, metric), case_contends(*item));
        FOR_EACH (item, ranked) {
            panel_add_point(&pools, as_code((*item)->strategy), case_point(*item, metric->id, 0));
        }
        const char *range = tell_range(&pools);
        if (range) {
            say(answer, "%s, %s, against %s without a pool.", question_place(question, *group),
                range, show_figure(question, case_value((*group)->cases.items, metric->id)));
        }
    }
}

// A step that is added is measured from the point before; one that is left out, from the first.
Interval ladder_step(const Question *question, size_t index) {
    const Group **groups = question->groups.items;
    Interval here = figure_in(question, groups[index]);
    return question->rule.kind == RULE_ADDED
               ? difference(figure_in(question, groups[index - 1]), here)
               : difference(here, figure_in(question, groups[0]));
}

void answer_ladder(const Question *question, TextList *answer) {
    GroupList groups = question->groups;
    bool added = question->rule.kind == RULE_ADDED;
    if (groups.count < 3) {
        return;
    }
    Interval without = figure_in(question, added ? groups.items[0] : *LIST_LAST(groups));
    Interval with = figure_in(question, added ? *LIST_LAST(groups) : groups.items[0]);
    const char *label = question->rule.metric->label;
    if (!figures_differ(question, without, with)) {
        say(answer, "The steps make no clear difference to the %s.", label);
        return;
    }
    say(answer, "Together the steps take the %s from %s to %s.", label,
        show_figure(question, without.value), show_figure(question, with.value));
    TextList steps = {0};
    for (size_t i = 1; i < groups.count - !added; ++i) {
        Interval step = ladder_step(question, i);
        if (isnan(step.low) ? fabs(step.value) >= MIN_BARE_SHARE * fabs(without.value - with.value)
                            : step.low * step.high > 0) {
            Interval size =
                step.value > 0
                    ? step
                    : (Interval){.value = -step.value, .low = -step.high, .high = -step.low};
            LIST_PUSH(steps, text_format("“%s” %s %s", group_name(groups, groups.items[i]),
                                         (step.value > 0) == added ? "saves" : "costs",
                                         show_brief(question->rule.metric->unit, size)));
        }
    }
    if (steps.count > 0) {
        say(answer, "%s, %s.", added ? "Step by step" : "Taken alone", text_join_and(steps));
    } else {
        say(answer, "No single step clearly counts.");
    }
}
