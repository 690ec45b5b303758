#include <glib.h>

#include "analysis/significance.h"
#include "model/wording.h"
#include "report/content/run/answers.h"
#include "report/content/run/micro.h"
#include "report/content/run/words.h"

// A figure, and what tells it from the one that it is set against.
typedef struct {
    Interval figure;
    const char *name;
} End;

// Adds a row, and returns it as a sentence. `where` may be null.
static const char *add_change(Table *table, const Question *question, const Metric *metric,
                              const char *where, End from, End to) {
    if (isnan(from.figure.value + to.figure.value)) {
        return NULL;
    }
    static const char *const CHANGES[] = {[VERDICT_SAME] = "none",
                                          [VERDICT_FASTER] = "falls",
                                          [VERDICT_SLOWER] = "rises",
                                          [VERDICT_UNCLEAR] = "unclear"};
    Verdict verdict = difference_between(question->run, metric, from.figure, to.figure).verdict;
    const char *strategy = question->rule.strategy;
    table->title = "How the figures change";
    table->headers = TEXTS("figure", "strategy", "where", "from", "first", "to", "last", "change");
    table_row(table, strategy);
    table_text(table, metric->label);
    table_text(table, strategy ? strategy : "");
    const char *place = phrase_of(TEXTS(question->game, where));
    table_text(table, place ? place : "");
    table_text(table, without_code_marks(from.name));
    table_figure(table, metric->unit, from.figure.value);
    table_text(table, without_code_marks(to.name));
    table_figure(table, metric->unit, to.figure.value);
    table_text(table, CHANGES[verdict]);
    table_tone(table, verdict_is_clear(verdict) ? TONE_PLAIN : TONE_FAINT);

    const char *whose = is_baseline(strategy) ? " without a pool"
                        : strategy            ? text_format(" for %s", as_code(strategy))
                                              : "";
    const char *subject = text_format("%sthe %s%s", where ? text_format("with %s, ", where) : "",
                                      metric->label, whose);
    bool plural = metric->unit == UNIT_COUNT;
    const char *first = show_brief(metric->unit, exactly(from.figure.value));
    if (from.figure.value == to.figure.value) {
        return text_format("%s %s at %s.", subject, plural ? "stay" : "stays", first);
    }
    return text_format("%s %s from %s (%s) to %s (%s)%s.", subject, plural ? "go" : "goes", first,
                       from.name, show_brief(metric->unit, exactly(to.figure.value)), to.name,
                       verdict_is_clear(verdict) ? "" : ", which is no clear change");
}

static End end_at(const Question *question, const Group *group) {
    const Rule *rule = &question->rule;
    return (End){.figure = case_interval(group_case(group, rule->strategy), rule->metric->id),
                 .name = point_name(question, group)};
}

static const char *add_span(Table *table, const Question *question, const Group *from,
                            const Group *to) {
    return add_change(table, question, question->rule.metric, NULL, end_at(question, from),
                      end_at(question, to));
}

// From the lowest to the highest, or the other way if that one comes first in the run.
static const char *answer_values(const Question *question, Table *table) {
    GroupList groups = question->groups;
    const Group *lowest = *LIST_SORTED(each, groups, end_at(question, *each).figure.value).items;
    const Group *highest = *LIST_SORTED(each, groups, -end_at(question, *each).figure.value).items;
    return lowest == highest
               ? add_span(table, question, *groups.items, *LIST_LAST(groups))
               : add_span(table, question, MIN(lowest, highest), MAX(lowest, highest));
}

// A line's points differ only in the last swept key. These are the others; or null.
static const char *line_of(const Group *group) {
    Params held = group->context.swept;
    return held.count-- > 1 ? params_phrase(held) : NULL;
}

static End end_of_line(const Question *question, const Group *group) {
    End end = end_at(question, group);
    if (line_of(group)) {
        end.name = params_phrase((Params){.items = LIST_LAST(group->context.swept), .count = 1});
    }
    return end;
}

// This and the next two give a row for each line or point, and the sentence of the last.
static const char *answer_change(const Question *question, Table *table) {
    const char *sentence = NULL;
    GroupLists lines = groups_split(question->groups,
                                    LIST_MAP(TextList, group, question->groups, line_of(*group)));
    FOR_EACH (line, lines) {
        if (line->count > 1) {
            sentence = add_change(table, question, question->rule.metric, line_of(*line->items),
                                  end_of_line(question, *line->items),
                                  end_of_line(question, *LIST_LAST(*line)));
        }
    }
    return sentence;
}

static const char *answer_rank(const Question *question, Table *table) {
    const Metric *metric = question->rule.metric;
    const char *sentence = NULL;
    FOR_EACH (group, question->groups) {
        CaseList pools = LIST_FILTER(item, cases_ranked(*group, metric), case_contends(*item));
        LIST_OF(End) ends = {0};
        FOR_EACH (item, pools) {
            LIST_PUSH(ends, (End){.figure = case_interval(*item, metric->id),
                                  .name = as_code((*item)->strategy)});
        }
        if (ends.count > 0) {
            End baseline = {.figure = case_interval((*group)->cases.items, metric->id),
                            .name = as_code((*group)->cases.items->strategy)};
            sentence = add_change(table, question, metric, point_name(question, *group),
                                  ends.count > 1 ? *ends.items : baseline, *LIST_LAST(ends));
        }
    }
    return sentence;
}

static const char *answer_overhead(const Question *question, Table *table) {
    const Metric *metric = &METRICS[micro_memory_metric(question->groups)];
    const char *sentence = NULL;
    FOR_EACH (cell, question->groups) {
        double bytes = micro_live_bytes((*cell)->params);
        double ratio = micro_memory(question->run, metric->id, *cell,
                                    group_case(*cell, question->rule.strategy));
        if (ratio > 0) {
            sentence = add_change(table, question, metric, micro_label(*cell),
                                  (End){.figure = exactly(bytes), .name = "its objects alone"},
                                  (End){.figure = exactly(bytes * ratio),
                                        .name = text_format("%s that", show_ratio(ratio))});
        }
    }
    return sentence;
}

// A step that is added is measured from the point before; one that is left out, from the first.
static void add_steps(Table *table, const Question *question) {
    GroupList groups = question->groups;
    const Metric *metric = question->rule.metric;
    bool added = question->rule.kind == RULE_ADDED;
    const char *title = added ? "What each step saves" : "What each omission costs";
    if (table->rows.count == 0) {
        *table = (Table){.title = title, .headers = TEXTS("step")};
        for (size_t i = 1; i < groups.count; ++i) {
            table_row(table, NULL);
            table_text(table, point_name(question, groups.items[i]));
        }
    }
    if (table->rows.count != groups.count - 1) {
        return;
    }
    const char *other_way = added ? "saved by adding it" : "lost without it";
    LIST_PUSH(table->headers, phrase_of(TEXTS(question->game, metric->label,
                                              text_equal(table->title, title) ? NULL : other_way)));
    for (size_t i = 1; i < groups.count; ++i) {
        Interval with = end_at(question, groups.items[added ? i : 0]).figure;
        Interval without = end_at(question, groups.items[added ? i - 1 : i]).figure;
        Difference step = difference_between(question->run, metric, with, without);
        LIST_PUSH(table->rows.items[i - 1].cells,
                  (Cell){.text = show_brief(metric->unit, step.rise),
                         .numeric = true,
                         .value = step.rise.value,
                         .tone = verdict_is_clear(step.verdict) ? TONE_PLAIN : TONE_FAINT});
    }
}

const char *answer_figures(const Question *question, Table tables[ANSWER_TABLES]) {
    Table *changes = &tables[ANSWER_CHANGES];
    const Group *first = *question->groups.items;
    const Group *last = *LIST_LAST(question->groups);
    switch (question->rule.kind) {
    case RULE_VALUES:
        return answer_values(question, changes);
    case RULE_CHANGE:
        return answer_change(question, changes);
    case RULE_RANK:
        return answer_rank(question, changes);
    case RULE_OVERHEAD:
        return answer_overhead(question, changes);
    default:
        add_steps(&tables[ANSWER_STEPS], question);
        return question->rule.kind == RULE_ADDED ? add_span(changes, question, first, last)
                                                 : add_span(changes, question, last, first);
    }
}
