#include "report/content/answers/answers.h"

#include <string.h>

#include "report/content/answers/rule.h"

typedef struct {
    const char *name;
    bool takes_metric;
    size_t strategies;
    TextList (*answer)(const Question *question);
} Rule;

static const Rule RULES[] = {
    {"versus", false, 2, rule_versus},     {"hurts", false, 2, rule_hurts},
    {"worth", false, 1, rule_worth},       {"values", true, 1, rule_values},
    {"change", true, 1, rule_change},      {"rank", true, 0, rule_rank},
    {"added", true, 1, rule_added},        {"removed", true, 1, rule_removed},
    {"speedup", false, 2, rule_speedup},   {"losses", false, 1, rule_losses},
    {"overhead", false, 1, rule_overhead}, {"misuse", false, 0, rule_misuse},
};

typedef struct {
    const Rule *rule;
    Question question;
    TextList filters; // "key=value"
} Asking;

static bool parse_rule(const char *text, Asking *asking, Error *error) {
    TextList words = {0};
    TextList all = text_split(text, " \t");
    FOR_EACH (word, all) {
        text_list_add_all(strchr(*word, '=') ? &asking->filters : &words, TEXTS(*word));
    }
    const char *name = words.count > 0 ? words.items[0] : "";
    TextList names = {0};
    for (const Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); ++rule) {
        LIST_PUSH(names, rule->name);
        asking->rule = text_equal(rule->name, name) ? rule : asking->rule;
    }
    const Rule *rule = asking->rule;
    if (!rule || !words.items) {
        return FAIL(error, "unknown rule '%s'; %s", name, text_suggest(name, names));
    }
    size_t first_strategy = 1 + rule->takes_metric;
    if (words.count != first_strategy + rule->strategies) {
        return FAIL(error, "expected answer = %s%s%s%s [KEY=VALUE...]", name,
                    rule->takes_metric ? " METRIC" : "", rule->strategies > 0 ? " STRATEGY" : "",
                    rule->strategies > 1 ? " OTHER" : "");
    }
    if (rule->takes_metric && !(asking->question.metric = metric_find(words.items[1]))) {
        return FAIL(error, "unknown metric '%s'; %s", words.items[1],
                    text_suggest(words.items[1], metric_names()));
    }
    asking->question.strategy = rule->strategies > 0 ? words.items[first_strategy] : NULL;
    asking->question.other = rule->strategies > 1 ? words.items[first_strategy + 1] : NULL;
    return true;
}

const char *rule_problem(const char *rule) {
    Error error = {0};
    parse_rule(rule, &(Asking){0}, &error);
    return error.message;
}

// `settings` is "a=1 b=2".
static bool is_asked_about(const Asking *asking, const CaseContext *context, const Study *study,
                           const StudyPart *part, const char *settings) {
    if (!text_equal(context->study, study->name) || !text_equal(context->part, part->name)) {
        return false;
    }
    FOR_EACH (filter, asking->filters) {
        if (!text_list_has(text_split(settings, " "), *filter)) {
            return false;
        }
    }
    return true;
}

static TextList apply_rule(const Run *run, const Study *study, const StudyPart *part,
                           const char *text) {
    Asking asking = {.question.run = run};
    Error error = {0};
    if (!parse_rule(text, &asking, &error)) {
        return TEXTS(text_format("This version cannot answer \"%s\": %s.", text, error.message));
    }
    FOR_EACH (group, run->groups) {
        if (is_asked_about(&asking, &group->context, study, part, params_show(group->params))) {
            LIST_PUSH(asking.question.groups, *group);
        }
    }
    FOR_EACH (cell, run->micro) {
        if (is_asked_about(&asking, &cell->context, study, part,
                           text_format("pattern=%s live=%.0f size=%.0f", cell->pattern, cell->live,
                                       cell->size))) {
            LIST_PUSH(asking.question.cells, *cell);
        }
    }
    return asking.rule->answer(&asking.question);
}

TextList study_answer(const Run *run, const Study *study) {
    TextList answer = {0};
    FOR_EACH (part, study->parts) {
        FOR_EACH (rule, part->rules) {
            TextList sentences = apply_rule(run, study, part, *rule);
            FOR_EACH (sentence, sentences) {
                LIST_PUSH(answer, study->parts.count > 1
                                      ? text_format("%s. %s", part->title, *sentence)
                                      : *sentence);
            }
        }
    }
    return answer.count > 0 ? answer
                            : TEXTS("No answer: this run lacks what the study's rules compare.");
}
