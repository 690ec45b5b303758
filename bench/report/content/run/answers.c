#include "report/content/run/answers.h"

#include "base/names.h"
#include "report/content/run/labels.h"
#include "report/content/run/misuse.h"
#include "report/content/run/words.h"

const char *const ANSWER_SUFFIXES[] = {"rivals", "changes", "steps"};

const char *point_name(const Question *question, const Group *group) {
    return group_is_micro(group) ? micro_label(group) : group_name(question->groups, group);
}

const char *point_place(const Question *question, const Group *group) {
    return text_format("%s %s", group->context.point || group_is_micro(group) ? "with" : "in",
                       point_name(question, group));
}

static bool has_figures(const Group *group, const char *strategy) {
    const Case *item = strategy ? group_case(group, strategy) : group->cases.items;
    return item && !item->failure;
}

static bool applies_to(const Rule *rule, const Group *group) {
    TextList pairs = params_pairs(group->params);
    LIST_PUSH(pairs, text_format("scenario=%s", group_game(group)));
    LIST_PUSH(pairs, text_format("runtime=%s", group->runtime ? group->runtime : "c"));
    return has_figures(group, rule->strategy) && has_figures(group, rule->other) &&
           !LIST_FIND(filter, rule->filters, !text_list_has(pairs, *filter));
}

static const char *ask(Question question, const char *text, Table *tables) {
    Error error = {0};
    if (!rule_parse(text, &question.rule, &error)) {
        return text_format("This version can't answer %s: %s.", as_code(text), error.message);
    }
    if (question.rule.kind == RULE_MISUSE) {
        return paragraph_of(misuse_findings(question.run));
    }
    question.groups = LIST_FILTER(group, question.groups, applies_to(&question.rule, *group));
    if (question.groups.count == 0) {
        return NULL;
    }
    return (rule_compares_times(&question.rule) ? answer_rivals : answer_figures)(&question,
                                                                                  tables);
}

static TextList answer_part(const Run *run, const Study *study, const StudyPart *part,
                            Table *tables) {
    GroupList groups = groups_of_part(run, study, part);
    GroupLists lines = groups_by_scenario(groups);
    // Each game or runtime that has a line of points is answered apart.
    bool apart = lines.count > 1 && groups.items[0]->context.point;
    bool one_game = lines.count == groups_by_runtime(groups).count;
    if (!apart) {
        lines.count = 0;
        LIST_PUSH(lines, groups);
    }
    LIST_PUSH(lines, cells_of_part(run, study, part));
    TextList answer = {0};
    FOR_EACH (line, lines) {
        Question question = {.run = run, .groups = *line};
        if (apart && line != LIST_LAST(lines)) {
            question.game = one_game ? runtime_title(run, line->items[0]->runtime)
                                     : game_name(groups, *line->items);
        }
        TextList sentences =
            without_nulls(LIST_MAP(TextList, text, part->rules, ask(question, *text, tables)));
        if (sentences.count > 0) {
            const char *subject =
                phrase_of(TEXTS(study->parts.count > 1 ? part->title : NULL, question.game));
            const char *sentence = capitalized(sentences.items[0]);
            text_list_add_once(&answer,
                               subject ? text_format("%s: %s", subject, sentence) : sentence);
        }
    }
    return answer;
}

TextList study_answer(const Run *run, const Study *study) {
    TextList answer = {0};
    FOR_EACH (part, study->parts) {
        LIST_APPEND(answer, answer_part(run, study, part, (Table[ANSWER_TABLES]){0}));
    }
    return answer.count > 0 ? answer
                            : TEXTS("No answer: this run lacks what the study's rules compare.");
}

Table answer_table(const Run *run, const Study *study, const StudyPart *part, AnswerTable which) {
    Table tables[ANSWER_TABLES] = {0};
    answer_part(run, study, part, tables);
    // Two rules may ask for the same row.
    NameIndex seen = {0};
    Table table = tables[which];
    table.rows = LIST_FILTER(
        row, table.rows,
        name_count(&seen, text_join(LIST_MAP(TextList, cell, row->cells, cell->text), "\n")) == 1);
    return table_pruned(table);
}
