// One metric, over a part's points or over its strategies.
#include <ctype.h>
#include <math.h>

#include "base/units.h"
#include "report/content/answers/rule.h"

static const char *show_figure(const Question *question, Interval figure) {
    return unit_show(question->metric->unit, figure.value);
}

TextList rule_values(const Question *question) {
    Groups groups = question_groups(question);
    const char *label = question->metric->label;
    TextList figures = {0};
    FOR_EACH (group, groups) {
        LIST_PUSH(figures,
                  text_format("%s %s", show_figure(question, question_figure(question, group)),
                              question_place(question, group)));
    }
    if (figures.count == 0) {
        return figures;
    }
    return TEXTS(text_format("%c%s with %s: %s.", toupper((unsigned char)*label), label + 1,
                             question->strategy, text_join_and(figures)));
}

// What a group has in common with those that differ from it only in the last swept key.
static const char *line_of(const Question *question, Group group) {
    Params held = group.context.swept;
    held.count -= held.count > 0;
    group.context.point = held.count > 0 ? params_show(held) : NULL;
    return question_place(question, &group);
}

static const char *end_of_line(const Group *group) {
    Params swept = group->context.swept;
    return swept.count > 0 ? params_show((Params){LIST_LAST(swept), 1}) : group->context.point;
}

static const char *show_movement(const Question *question, const Group *first, const Group *last) {
    Interval from = question_figure(question, first);
    Interval to = question_figure(question, last);
    if (from.value == to.value) {
        return text_format("stays at %s", show_figure(question, to));
    }
    if (!figures_differ(question->metric, from, to)) {
        return text_format("shows no clear change (%s, then %s)", show_figure(question, from),
                           show_figure(question, to));
    }
    double ratio = to.value / from.value;
    return text_format("%s from %s to %s%s", to.value > from.value ? "rises" : "falls",
                       show_figure(question, from), show_figure(question, to),
                       ratio > 0.1 && ratio < 2 ? text_format(" (%s)", show_change(ratio)) : "");
}

TextList rule_change(const Question *question) {
    Groups groups = question_groups(question);
    TextList clauses = {0};
    const char *span = NULL;
    for (size_t start = 0, end = 0; start < groups.count; start = end) {
        const Group *first = &groups.items[start];
        while (end < groups.count &&
               text_equal(line_of(question, groups.items[end]), line_of(question, *first))) {
            ++end;
        }
        const Group *last = &groups.items[end - 1];
        if (last != first) {
            bool only_line = end - start == groups.count;
            span = text_format("From %s to %s", end_of_line(first), end_of_line(last));
            LIST_PUSH(clauses, text_format("%s%s%s", show_movement(question, first, last),
                                           only_line ? "" : " ",
                                           only_line ? "" : line_of(question, *first)));
        }
    }
    if (!span) {
        return clauses;
    }
    return TEXTS(text_format("%s, %s's %s %s.", span, question->strategy, question->metric->label,
                             text_join(clauses, "; it ")));
}

static TextList best_first(const Question *question, const Group *group) {
    CaseList ranked = cases_ranked(group, question->metric);
    TextList ranking = {0};
    FOR_EACH (item, ranked) {
        Interval figure = case_interval(*item, question->metric->id);
        if (isfinite(figure.value)) {
            LIST_PUSH(ranking,
                      text_format("%s %s", (*item)->strategy, show_figure(question, figure)));
        }
    }
    return ranking;
}

TextList rule_rank(const Question *question) {
    TextList sentences = {0};
    FOR_EACH (group, question->groups) {
        LIST_PUSH(sentences, text_format("By %s %s, best first: %s.", question->metric->label,
                                         question_place(question, group),
                                         text_join(best_first(question, group), ", ")));
    }
    return sentences;
}
