// A study's answer, computed from the run by the rules that its file names. Every rule adds rows to
// a table, and the first that has any is also put into a sentence.
#ifndef REPORT_CONTENT_RUN_ANSWERS_H
#define REPORT_CONTENT_RUN_ANSWERS_H

#include "model/rule.h"
#include "report/content/run/scope.h"
#include "report/document/table.h"

// A paragraph for each part that has something to say, or for each of its games.
TextList study_answer(const Run *run, const Study *study);

typedef enum { ANSWER_RIVALS, ANSWER_CHANGES, ANSWER_STEPS, ANSWER_TABLES } AnswerTable;
// Each is called STUDY-PART-SUFFIX.
extern const char *const ANSWER_SUFFIXES[ANSWER_TABLES];
Table answer_table(const Run *run, const Study *study, const StudyPart *part, AnswerTable which);

// One rule, asked of those points of a game, or those micro tests, that match it and have figures
// for its strategies. There is at least one.
typedef struct {
    const Run *run;
    Rule rule;
    GroupList groups;
    const char *game; // in a part with several lines of points; else null
} Question;

// "16 kinds" or "waves"; and the same after "with" or "in".
const char *point_name(const Question *question, const Group *group);
const char *point_place(const Question *question, const Group *group);

// Each adds its rows to `tables`, and returns its sentence or null.
// answers_rivals.c: one strategy's time against another's.
const char *answer_rivals(const Question *question, Table tables[ANSWER_TABLES]);
// answers_figures.c: how a figure changes from one point or strategy to another.
const char *answer_figures(const Question *question, Table tables[ANSWER_TABLES]);

#endif
