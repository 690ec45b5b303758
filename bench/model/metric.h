// The figures that a case can have. model/metric_table.h lists them.
#ifndef MODEL_METRIC_H
#define MODEL_METRIC_H

#include "base/text.h"

typedef enum {
    UNIT_NANOSECONDS,
    UNIT_MICROSECONDS,
    UNIT_BYTES,
    UNIT_COUNT,
    UNIT_RATIO,
    UNIT_SHARE
} Unit;
// As JSON and CSV spell them.
extern const char *const UNIT_NAMES[UNIT_SHARE + 1];

// How a case's rounds become one figure.
typedef enum {
    COMBINE_EXACT,   // counted once, in an untimed pass
    COMBINE_FRAMES,  // taken across the frames, each frame being its median over the rounds
    COMBINE_MEDIAN,  // one sample a round
    COMBINE_GEOMEAN, // one sample a round; their trimmed geometric mean
    COMBINE_DERIVED  // worked out from other metrics, by analysis/summary.c
} Combine;

typedef enum {
#define METRIC(id, ...) METRIC_##id,
#include "model/metric_table.h"
#undef METRIC
    METRIC_COUNT
} MetricId;

typedef struct {
    const char *name;  // in summary.json, where a dot nests it, and wherever a user names it
    const char *label; // "worst frame"
    MetricId id;
    Unit unit;
    Combine combine;
    bool higher_is_better;
    bool tracked;      // an exact count in which gate, compare and history look for changes
    bool has_interval; // summary.json gives it as {value, low, high}
} Metric;

extern const Metric METRICS[METRIC_COUNT];
#define FOR_EACH_METRIC(metric) FOR_EACH (metric, AS_LIST(METRICS))

// Null if there is none.
const Metric *metric_find(const char *name);
TextList metric_names(void);
bool metric_is_sampled(const Metric *metric);

// Whole things, as against times and their ratios.
bool unit_is_exact(Unit unit);
const char *unit_show(Unit unit, double value);

#endif
