// One `answer =` line of a study, such as "versus dict queue kinds=16". bench/studies.md says what
// each rule answers.
#ifndef MODEL_RULE_H
#define MODEL_RULE_H

#include "model/metric.h"

typedef enum {
    RULE_VERSUS,
    RULE_HURTS,
    RULE_WORTH,
    RULE_VALUES,
    RULE_CHANGE,
    RULE_RANK,
    RULE_ADDED,
    RULE_REMOVED,
    RULE_SPEEDUP,
    RULE_NEAREST,
    RULE_LOSSES,
    RULE_OVERHEAD,
    RULE_MISUSE,
    RULE_COUNT
} RuleKind;

// What a kind of rule does not take is null.
typedef struct {
    RuleKind kind;
    const Metric *metric;
    const char *strategy, *other;
    TextList filters; // "key=value"
} Rule;

// By its own name, or by the short one that a study may use for it; null if there is none.
const Metric *study_metric(const char *name);
bool rule_parse(const char *text, Rule *rule, Error *error);
// It sets one strategy's time against another's: `other`, or else its nearest rival.
bool rule_compares_times(const Rule *rule);

#endif
