// The figures that a study or a sweep can draw and speak about, by name.
#ifndef MODEL_METRIC_H
#define MODEL_METRIC_H

#include "model/run.h"

typedef enum { UNIT_NANOSECONDS, UNIT_BYTES, UNIT_COUNT, UNIT_RATIO, UNIT_SHARE } Unit;
// As JSON and CSV spell them.
extern const char *const UNIT_NAMES[UNIT_SHARE + 1];

typedef struct {
    const char *name;  // as a study file spells it
    const char *label; // "worst frame"
    Unit unit;
    bool higher_is_better;
    // An exact figure has NaN for its low and high.
    Interval (*of)(const Group *group, const Case *item);
} Metric;

typedef LIST_OF(const Case *) CaseList;

// Null for an unknown name.
const Metric *metric_find(const char *name);
TextList metric_names(void);
// NaN for a failed case.
Interval metric_value(const Metric *metric, const Group *group, const Case *item);
// The best first, and those without a figure last.
CaseList cases_ranked(const Group *group, const Metric *metric);

// Counted, not timed: it is the same in every round.
bool unit_is_exact(Unit unit);
const char *unit_show(Unit unit, double value);

#endif
