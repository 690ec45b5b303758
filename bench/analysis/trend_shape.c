#include "analysis/trend_shape.h"

#include <glib.h>

// In units of the noise's variance: how much better than a step a ramp must fit, and how much
// worse than the best another place for the step may fit and still be possible.
static const double DRIFT_EVIDENCE = 8;
static const double PLACE_DOUBT = 8;
enum { MIN_DRIFT_NIGHTS = 4, RAMP_GRID = 24 };

size_t shape_split(Samples values, double from, double to) {
    size_t best = 1;
    double cost = 0;
    double least = 0;
    for (size_t split = 2; split < values.count; ++split) {
        double value = values.items[split - 1];
        cost += fabs(value - from) - fabs(value - to);
        if (cost < least) {
            least = cost;
            best = split;
        }
    }
    return best;
}

// Level up to `before`, level from `after`, and a straight line between.
typedef struct {
    size_t before, after;
    double from, to;
    double misfit;
} Ramp;

static Ramp fit_ramp(Samples values, size_t before, size_t after) {
    double count = (double)values.count;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    double sum_yy = 0;
    for (size_t i = 0; i < values.count; ++i) {
        double x = (double)(CLAMP(i, before, after) - before) / (double)(after - before);
        double y = values.items[i];
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_xy += x * y;
        sum_yy += y * y;
    }
    double covariance = sum_xy - sum_x * sum_y / count;
    double rise = covariance / (sum_xx - sum_x * sum_x / count);
    double from = (sum_y - rise * sum_x) / count;
    return (Ramp){before, after, from, from + rise,
                  sum_yy - sum_y * sum_y / count - rise * covariance};
}

static Ramp best_drift(Samples values) {
    Ramp best = {.misfit = INFINITY};
    size_t last = values.count - 1;
    size_t parts = MIN(last, RAMP_GRID);
    for (size_t i = 0; i < parts; ++i) {
        for (size_t j = i + 1; j <= parts; ++j) {
            size_t before = last * i / parts;
            size_t after = last * j / parts;
            if (after - before >= MIN_DRIFT_NIGHTS) {
                Ramp ramp = fit_ramp(values, before, after);
                best = ramp.misfit < best.misfit ? ramp : best;
            }
        }
    }
    return best;
}

// Widened over every neighbouring place that fits about as well.
static Ramp best_step(Samples values, Shift alarm, double doubt) {
    size_t split = shape_split(values, alarm.from, alarm.to);
    Ramp step = fit_ramp(values, split - 1, split);
    step.from = median(samples_slice(values, 0, split));
    step.to = median(samples_slice(values, split, values.count - split));
    while (step.before > 0 &&
           fit_ramp(values, step.before - 1, step.before).misfit < step.misfit + doubt) {
        --step.before;
    }
    while (step.after + 1 < values.count &&
           fit_ramp(values, step.after, step.after + 1).misfit < step.misfit + doubt) {
        ++step.after;
    }
    return step;
}

// Pulls a lone odd night back to its neighbours; steps and slopes stay. The caller drops the items.
static Samples without_spikes(Samples values, double noise) {
    Samples calm = {NEW(double, values.count), values.count};
    for (size_t i = 0; i < values.count; ++i) {
        size_t middle = CLAMP(i, 1, values.count - 2);
        double usual = median(samples_slice(values, middle - 1, 3));
        calm.items[i] = fabs(values.items[i] - usual) > 3 * noise ? usual : values.items[i];
    }
    return calm;
}

// A night far from its level does not say on which side of the step it lies.
static Ramp past_odd_nights(Ramp step, Samples values, double far) {
    while (step.before > 0 && fabs(values.items[step.before] - step.from) > far) {
        --step.before;
    }
    while (step.after + 1 < values.count && fabs(values.items[step.after] - step.to) > far) {
        ++step.after;
    }
    return step;
}

// A series without noise still has rounding errors.
static double variance_of(double noise) {
    return fmax(noise * noise, 1e-10);
}

static Shift shift_of(Ramp ramp, size_t first, bool drift, size_t confirmed) {
    return (Shift){.drift = drift,
                   .before = first + ramp.before,
                   .after = first + ramp.after,
                   .confirmed = confirmed,
                   .from = ramp.from,
                   .to = ramp.to};
}

bool shape_is_one_drift(Samples values, size_t first, size_t end, Shifts alarms, double noise,
                        Shift *drift) {
    Samples calm = without_spikes(samples_slice(values, first, end - first), noise);
    double stairs = 0;
    for (size_t i = 0, start = 0; i <= alarms.count; ++i) {
        size_t stop = i < alarms.count ? alarms.items[i].after - first : calm.count;
        stairs += squares_about_mean(samples_slice(calm, start, stop - start));
        start = stop;
    }
    Ramp ramp = best_drift(calm);
    memory_free(calm.items);
    // Each further stair fits some of the noise.
    if (!(ramp.misfit <
          stairs + DRIFT_EVIDENCE * variance_of(noise) * (double)(alarms.count - 1))) {
        return false;
    }
    *drift = shift_of(ramp, first, true, LIST_LAST(alarms)->confirmed);
    return true;
}

Shift shape_refine(Samples values, size_t first, size_t end, Shift alarm, double noise) {
    if (end - first <= TREND_MIN_NIGHTS) {
        return alarm;
    }
    double variance = variance_of(noise);
    Samples raw = samples_slice(values, first, end - first);
    Samples calm = without_spikes(raw, noise);
    Ramp step = best_step(calm, alarm, PLACE_DOUBT * variance);
    Ramp drift = best_drift(calm);
    memory_free(calm.items);
    bool drifts = drift.misfit < step.misfit - DRIFT_EVIDENCE * variance;
    Ramp ramp = drifts ? drift : past_odd_nights(step, raw, 4 * sqrt(variance));
    if ((ramp.to > ramp.from) != (alarm.to > alarm.from)) {
        return alarm;
    }
    return shift_of(ramp, first, drifts, alarm.confirmed);
}
