// The rules that answer a study. Each speaks about one part, and says nothing where the run lacks
// the strategies that it names. bench/README.md describes them.
#ifndef REPORT_CONTENT_ANSWERS_RULE_H
#define REPORT_CONTENT_ANSWERS_RULE_H

#include "model/run.h"

typedef LIST_OF(Group) Groups;

typedef struct {
    const Run *run;
    Groups groups; // the part's, in order, that match the rule's KEY=VALUE words
    LIST_OF(MicroCell) cells;
    const Metric *metric;
    const char *strategy, *other;
} Question;

// comparisons.c
TextList rule_versus(const Question *question);
TextList rule_hurts(const Question *question);
TextList rule_worth(const Question *question);
// figures.c
TextList rule_values(const Question *question);
TextList rule_change(const Question *question);
TextList rule_rank(const Question *question);
// ladder.c
TextList rule_added(const Question *question);
TextList rule_removed(const Question *question);
// peers.c
TextList rule_speedup(const Question *question);
TextList rule_losses(const Question *question);
TextList rule_overhead(const Question *question);
// misuse.c
TextList rule_misuse(const Question *question);

// The groups in which the question's strategies have figures.
Groups question_groups(const Question *question);
// The question's metric, for its first strategy.
Interval question_figure(const Question *question, const Group *group);
// "at prewarm=10", "in blaster", or both where the part has several scenarios.
const char *question_place(const Question *question, const Group *group);
// Whether two figures, from groups that were not played in lockstep, differ beyond their noise.
bool figures_differ(const Metric *metric, Interval a, Interval b);

#endif
