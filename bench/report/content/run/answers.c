#include "report/content/run/answers.h"

#include "report/content/run/labels.h"
#include "report/content/run/misuse.h"
#include "report/content/run/words.h"

static void answer_misuse(const Question *question, TextList *answer) {
    LIST_APPEND(*answer, misuse_findings(question->run));
}

static void (*const ANSWERS[RULE_COUNT])(const Question *, TextList *) = {
    [RULE_VERSUS] = answer_versus,   [RULE_HURTS] = answer_hurts,
    [RULE_WORTH] = answer_worth,     [RULE_VALUES] = answer_values,
    [RULE_CHANGE] = answer_change,   [RULE_RANK] = answer_rank,
    [RULE_ADDED] = answer_ladder,    [RULE_REMOVED] = answer_ladder,
    [RULE_SPEEDUP] = answer_speedup, [RULE_NEAREST] = answer_nearest,
    [RULE_LOSSES] = answer_losses,   [RULE_OVERHEAD] = answer_overhead,
    [RULE_MISUSE] = answer_misuse};

const char *question_place(const Question *question, const Group *group) {
    return text_format("%s %s", group->context.point ? "with" : "in",
                       group_name(question->groups, group));
}

// `settings` is "a=1 b=2".
static bool matches(const Rule *rule, const char *settings) {
    TextList pairs = text_split(settings, " ");
    return !LIST_FIND(filter, rule->filters, !text_list_has(pairs, *filter));
}

static bool has_figures(const Group *group, const char *strategy) {
    const Case *item = strategy ? group_case(group, strategy) : group->cases.items;
    return item && !item->failure;
}

static Question question_of(const Run *run, Rule rule, GroupList groups, CellList cells) {
    Question question = {.run = run, .rule = rule};
    FOR_EACH (each, groups) {
        const Group *group = *each;
        if (has_figures(group, rule.strategy) && has_figures(group, rule.other) &&
            matches(&rule, text_format("%s scenario=%s runtime=%s", params_show(group->params),
                                       group_game(group), group->runtime ? group->runtime : "c"))) {
            LIST_PUSH(question.groups, group);
        }
    }
    FOR_EACH (cell, cells) {
        if (micro_case(*cell, rule.strategy) &&
            matches(&rule, text_format("pattern=%s live=%.0f size=%.0f", (*cell)->pattern,
                                       (*cell)->live, (*cell)->size))) {
            LIST_PUSH(question.cells, *cell);
        }
    }
    return question;
}

// Adds what the part's rules say as one paragraph, after its subject, which may be null.
static void apply_rules(TextList *answer, const char *subject, const Run *run,
                        const StudyPart *part, GroupList groups, CellList cells) {
    TextList sentences = {0};
    FOR_EACH (text, part->rules) {
        Rule rule;
        Error error = {0};
        if (rule_parse(*text, &rule, &error)) {
            Question question = question_of(run, rule, groups, cells);
            ANSWERS[rule.kind](&question, &sentences);
        } else {
            say(&sentences, "This version can't answer %s: %s.", as_code(*text), error.message);
        }
    }
    if (sentences.count > 0) {
        const char *paragraph = paragraph_of(sentences);
        LIST_PUSH(*answer, subject ? text_format("%s: %s", subject, paragraph) : paragraph);
    }
}

TextList study_answer(const Run *run, const Study *study) {
    TextList answer = {0};
    FOR_EACH (part, study->parts) {
        GroupList groups = groups_of_part(run, study, part);
        const char *title = study->parts.count > 1 ? part->title : NULL;
        GroupLists games = groups_by_scenario(groups);
        // Each game or runtime has its own line of points.
        if (games.count > 1 && groups.items[0]->context.point) {
            bool one_game = games.count == groups_by_runtime(groups).count;
            FOR_EACH (game, games) {
                const char *name = one_game ? runtime_title(run, game->items[0]->runtime)
                                            : game_name(groups, *game->items);
                apply_rules(&answer, phrase_of(TEXTS(title, name)), run, part, *game,
                            (CellList){0});
            }
            groups.count = 0; // only the micro tests are left to answer
        }
        apply_rules(&answer, title, run, part, groups, cells_of_part(run, study, part));
    }
    return answer.count > 0 ? answer
                            : TEXTS("No answer: this run lacks what the study's rules compare.");
}

Table steps_table(const Run *run, const Study *study, const StudyPart *part) {
    Table table = {.headers = TEXTS("step")};
    FOR_EACH (text, part->rules) {
        Rule rule;
        if (!rule_parse(*text, &rule, &(Error){0}) ||
            (rule.kind != RULE_ADDED && rule.kind != RULE_REMOVED)) {
            continue;
        }
        Question question = question_of(run, rule, groups_of_part(run, study, part), (CellList){0});
        if (question.groups.count < 2 ||
            (table.rows.count > 0 && table.rows.count != question.groups.count - 1)) {
            continue;
        }
        table.title = rule.kind == RULE_ADDED ? "What each step saves" : "What each omission costs";
        LIST_PUSH(table.headers, rule.metric->label);
        for (size_t i = 1; i < question.groups.count; ++i) {
            if (table.rows.count < i) {
                table_row(&table, NULL);
                table_text(&table, group_name(question.groups, question.groups.items[i]));
            }
            Interval step = ladder_step(&question, i);
            LIST_PUSH(table.rows.items[i - 1].cells,
                      (Cell){.text = show_brief(rule.metric->unit, step),
                             .numeric = true,
                             .value = step.value,
                             .tone = step.low * step.high <= 0 ? TONE_FAINT : TONE_PLAIN});
        }
    }
    return table;
}
