// A study's answer, computed from the run by the rules that its file names.
#ifndef REPORT_CONTENT_RUN_ANSWERS_H
#define REPORT_CONTENT_RUN_ANSWERS_H

#include "model/rule.h"
#include "report/content/run/scope.h"
#include "report/document/table.h"

// A paragraph for each part that has something to say.
TextList study_answer(const Run *run, const Study *study);
// What each step of a ladder gains, with a column for each `added` or `removed` rule of the part.
Table steps_table(const Run *run, const Study *study, const StudyPart *part);

// One rule, asked of those points of a part that match it and have figures for its strategies.
typedef struct {
    const Run *run;
    Rule rule;
    GroupList groups;
    CellList cells;
} Question;

// "with 16 kinds" or "in waves".
const char *question_place(const Question *question, const Group *group);

// answers_figures.c: a metric over the points.
void answer_values(const Question *question, TextList *answer);
void answer_change(const Question *question, TextList *answer);
void answer_rank(const Question *question, TextList *answer);
void answer_ladder(const Question *question, TextList *answer);
// What the step at this index saves when it is added, or costs when it is left out.
Interval ladder_step(const Question *question, size_t index);

// answers_rivals.c: one strategy's time against others'.
void answer_versus(const Question *question, TextList *answer);
void answer_hurts(const Question *question, TextList *answer);
void answer_worth(const Question *question, TextList *answer);
void answer_speedup(const Question *question, TextList *answer);
void answer_nearest(const Question *question, TextList *answer);
void answer_losses(const Question *question, TextList *answer);
void answer_overhead(const Question *question, TextList *answer);

#endif
