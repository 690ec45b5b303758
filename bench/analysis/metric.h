// The figures that a study or a sweep can draw and speak about, by name.
#ifndef ANALYSIS_METRIC_H
#define ANALYSIS_METRIC_H

#include "analysis/run.h"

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

// Null for an unknown name.
const Metric *metric_find(const char *name);
TextList metric_names(void);
const char *unit_show(Unit unit, double value);

#endif
