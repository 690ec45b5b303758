// Measured values, estimates made from them, and verdicts. What is not known is NaN.
#ifndef MODEL_SAMPLE_H
#define MODEL_SAMPLE_H

#include <math.h>

#include "base/list.h"

// `low` and `high` are NaN for an exact figure, and when there are too few samples.
typedef struct {
    double value, low, high;
} Interval;

typedef enum {
    VERDICT_SAME,
    VERDICT_FASTER,
    VERDICT_SLOWER,
    VERDICT_UNCLEAR,
    VERDICT_FAILED
} Verdict;
extern const char *const VERDICT_NAMES[VERDICT_FAILED + 1];

static inline Interval exactly(double value) {
    return (Interval){.value = value, .low = NAN, .high = NAN};
}

static inline Interval interval_scaled(Interval interval, double factor) {
    return (Interval){.value = interval.value * factor,
                      .low = interval.low * factor,
                      .high = interval.high * factor};
}

#endif
