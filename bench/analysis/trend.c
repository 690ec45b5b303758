#include "analysis/trend.h"

#include <glib.h>

#include "analysis/trend_shape.h"

// How many of the latest nights are tried together: few for a large change, many for a small one.
static const size_t WINDOWS[] = {TREND_MIN_NIGHTS, 4, 6, 9, 13, 20, 30};
enum { MAX_ANCHOR_NIGHTS = 40, NOISE_NIGHTS = 60 };

typedef struct {
    TrendPoints points;
    Samples values;
    double tolerance;
    size_t start;                          // the first point since the last change
    double anchors[MAX_ANCHOR_NIGHTS + 1]; // the median of so many points from there
} Watch;

static void start_at(Watch *watch, size_t start) {
    watch->start = start;
    for (size_t count = 1; count <= MAX_ANCHOR_NIGHTS && start + count <= watch->values.count;
         ++count) {
        watch->anchors[count] = median(samples_slice(watch->values, start, count));
    }
}

double trend_noise(TrendPoints points) {
    double steps[NOISE_NIGHTS] = {0};
    double errors[NOISE_NIGHTS] = {0};
    size_t count = MIN(points.count - 1, NOISE_NIGHTS);
    for (size_t i = 0; i < count; ++i) {
        const TrendPoint *point = LIST_LAST(points) - i;
        steps[i] = fabs(point->value - point[-1].value);
        errors[i] = point->error;
    }
    double largest = 3 * median((Samples){steps, count});
    double squares = 0;
    for (size_t i = 0; i < count; ++i) {
        squares += pow(fmin(steps[i], largest), 2);
    }
    return fmax(sqrt(squares / (2 * (double)count)), median((Samples){errors, count}));
}

static double noise_at(const Watch *watch, size_t night) {
    return trend_noise((TrendPoints){watch->points.items, night + 1});
}

// How far one night would have to lie from a known level.
static double reach_at(const Watch *watch, size_t night) {
    double looks = watch->points.items[night].rivals * (double)(size_t)COUNT_OF(WINDOWS);
    double normal = sqrt(2 * log(looks / NIGHTLY_ALPHA));
    // The noise is itself estimated: the first term of the way from the normal to Student's t.
    double degrees = (double)MIN(night, NOISE_NIGHTS);
    return normal * (1 + (normal * normal + 1) / (4 * degrees)) * noise_at(watch, night);
}

static double threshold(double reach, size_t window, size_t anchor_nights) {
    // A median has pi/2 times the variance of a mean.
    return reach * sqrt(1 / (double)window + M_PI_2 / (double)anchor_nights);
}

static bool window_confirms(Samples window, double anchor, size_t anchor_nights, double reach) {
    double most = 1.05 * threshold(reach, TREND_MIN_NIGHTS, anchor_nights);
    double direction = *LIST_LAST(window) > anchor ? 1 : -1;
    double sum = 0;
    size_t agreeing = 0;
    FOR_EACH (value, window) {
        sum += fmax(-most, fmin(most, direction * (*value - anchor)));
        agreeing += direction * (*value - anchor) > 0;
    }
    return agreeing >= TREND_MIN_NIGHTS &&
           sum >= (double)window.count * threshold(reach, window.count, anchor_nights);
}

// Whether `night` confirms a change; if so, `shift` holds it as a step.
static bool night_confirms(const Watch *watch, size_t night, Shift *shift) {
    size_t nights = night + 1 - watch->start;
    double reach = NAN;
    for (size_t i = 0; i < COUNT_OF(WINDOWS) && WINDOWS[i] + TREND_MIN_NIGHTS <= nights; ++i) {
        size_t anchor_nights = MIN(nights - WINDOWS[i], MAX_ANCHOR_NIGHTS);
        double anchor = watch->anchors[anchor_nights];
        double latest = watch->values.items[night] - anchor;
        if (fabs(latest) <= watch->tolerance) {
            continue;
        }
        reach = isnan(reach) ? reach_at(watch, night) : reach;
        Samples window = samples_slice(watch->values, night + 1 - WINDOWS[i], WINDOWS[i]);
        if (!window_confirms(window, anchor, anchor_nights, reach)) {
            continue;
        }
        double level = median(window);
        if (copysign(1, latest) * (level - anchor) > watch->tolerance) {
            size_t split =
                watch->start +
                shape_split(samples_slice(watch->values, watch->start, nights), anchor, level);
            *shift = (Shift){.before = split - 1,
                             .after = split,
                             .confirmed = night,
                             .from = anchor,
                             .to = level};
            return true;
        }
    }
    return false;
}

static Shifts find_alarms(Watch *watch) {
    Shifts alarms = {0};
    start_at(watch, 0);
    for (size_t night = 0; night < watch->values.count; ++night) {
        Shift shift;
        if (night_confirms(watch, night, &shift)) {
            LIST_PUSH(alarms, shift);
            start_at(watch, shift.after);
        }
    }
    return alarms;
}

// With hindsight, the nights between its neighbours tell each alarm's shape and place. A long
// drift raises several alarms, which become one shift.
static Shifts describe(const Watch *watch, Shifts alarms) {
    Shifts shifts = {0};
    size_t first = 0;
    size_t opening = 0; // the first alarm of the last shift, which is fitted from `first`
    for (size_t i = 0; i < alarms.count; ++i) {
        const Shift *alarm = &alarms.items[i];
        size_t end = i + 1 < alarms.count ? alarm[1].after : watch->values.count;
        double noise = noise_at(watch, alarm->confirmed);
        bool same_way = i > 0 && (alarm->to > alarm->from) == (alarm[-1].to > alarm[-1].from);
        Shifts joined = {alarms.items + opening, i + 1 - opening};
        if (!same_way ||
            !shape_is_one_drift(watch->values, first, end, joined, noise, LIST_LAST(shifts))) {
            first = i > 0 ? alarm[-1].after : 0;
            opening = i;
            LIST_PUSH(shifts, shape_refine(watch->values, first, end, *alarm, noise));
        }
    }
    return shifts;
}

Trend trend_of(TrendPoints points, double tolerance) {
    Watch watch = {.points = points,
                   .values = LIST_MAP(Samples, point, points, point->value),
                   .tolerance = tolerance};
    Shifts alarms = find_alarms(&watch);
    Trend trend = {.shifts = describe(&watch, alarms), .level = NAN, .resolution = NAN};
    size_t nights = points.count - watch.start;
    if (nights > TREND_MIN_NIGHTS) {
        size_t last = points.count - 1;
        size_t anchor_nights = MIN(nights - 1, MAX_ANCHOR_NIGHTS);
        double step = threshold(reach_at(&watch, last), TREND_MIN_NIGHTS, anchor_nights);
        trend.level = watch.anchors[anchor_nights];
        trend.resolution = fmax(tolerance, step);
        bool confirmed = alarms.count && LIST_LAST(alarms)->confirmed == last;
        trend.suspect = !confirmed && points.items[last].value - trend.level > trend.resolution;
    }
    memory_free(watch.values.items);
    return trend;
}
