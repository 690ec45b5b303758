#include "report/render/draw/scale.h"

#include <math.h>

#include "base/units.h"
#include "report/render/draw/type.h"

// Beyond these, arithmetic on a range overflows.
static const double LARGEST = 1e100, SMALLEST = 1e-100;
static const double DAY_SECONDS = 86400;
enum { MAX_TICKS = 40 };

void extent_add(Extent *extent, Interval value) {
    double at = value.value;
    if (!(fabs(at) < LARGEST)) {
        return;
    }
    if (!extent->any) {
        *extent = (Extent){true, at, at, at, at};
    }
    extent->least = fmin(extent->least, at);
    extent->most = fmax(extent->most, at);
    extent->lowest = fmin(extent->lowest, fmin(at, value.low));
    extent->highest = fmax(extent->highest, fmax(at, value.high));
}

void extent_add_values(Extent *extent, const Panel *panel) {
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            extent_add(extent, point->y);
        }
    }
    FOR_EACH (level, panel->levels) {
        extent_add(extent, exactly(level->at));
    }
}

// A zero has no place on a logarithmic axis, and must not vanish: then the axis is linear.
bool is_logarithmic(const Axis *axis, Extent extent) {
    if (axis->scale == SCALE_LINEAR || axis->dates || axis->categories.count > 0 ||
        extent.least <= SMALLEST) {
        return false;
    }
    return axis->scale == SCALE_LOG ||
           extent.most / extent.least > (axis->unit == UNIT_RATIO ? 4 : 25);
}

// One wild interval may run off the edge rather than squeeze all the values together.
Scale scale_for(Axis axis, Extent extent, bool from_zero, double margin) {
    if (is_logarithmic(&axis, extent)) {
        double low = fmax(extent.lowest, extent.least / 3);
        double high = fmin(extent.highest, extent.most * 3);
        double spare = high / low < 1.001 ? 1.1 : pow(high / low, margin);
        return (Scale){.axis = axis, .low = low / spare, .high = high * spare, .log = true};
    }
    double reach = fmax(fabs(extent.least), fabs(extent.most));
    double low = fmax(extent.lowest, extent.least - reach);
    double high = fmin(extent.highest, extent.most + 2 * reach);
    low = extent.least >= 0 ? fmax(low, 0) : low;
    if (from_zero) {
        low = fmin(low, 0);
        high = fmax(high, 0);
    }
    double spare = (high - low) * margin;
    if (high - low <= reach * 1e-9 + SMALLEST) {
        spare = axis.dates ? DAY_SECONDS : reach > SMALLEST ? reach / 10 : 1;
    }
    return (Scale){
        .axis = axis, .low = from_zero && low == 0 ? 0 : low - spare, .high = high + spare};
}

bool scale_holds(const Scale *scale, double value) {
    return value >= scale->low && value <= scale->high;
}

double scale_share(const Scale *scale, double value) {
    return scale->log ? log(value / scale->low) / log(scale->high / scale->low)
                      : (value - scale->low) / (scale->high - scale->low);
}

Point scale_clip(const Scale *scale, Point point) {
    Interval *y = &point.y;
    if (!scale_holds(scale, y->value)) {
        *y = exactly(NAN);
    } else if (y->low < y->high) {
        *y = (Interval){y->value, fmax(y->low, scale->low), fmin(y->high, scale->high)};
    } else {
        *y = exactly(y->value);
    }
    return point;
}

typedef struct {
    double factor;
    const char *suffix;
} Multiple;

static Multiple multiple_for(Unit unit, double size) {
    static const char *const suffixes[][4] = {[UNIT_NANOSECONDS] = {" ns", " µs", " ms", " s"},
                                              [UNIT_BYTES] = {" B", " KiB", " MiB", " GiB"},
                                              [UNIT_COUNT] = {"", "k", "M", "G"}};
    if (unit == UNIT_MICROSECONDS) {
        Multiple multiple = multiple_for(UNIT_NANOSECONDS, size * 1000);
        return (Multiple){.factor = multiple.factor / 1000, .suffix = multiple.suffix};
    }
    if (unit == UNIT_RATIO || unit == UNIT_SHARE) {
        return unit == UNIT_RATIO ? (Multiple){1, "×"} : (Multiple){0.01, "%"};
    }
    double step = unit == UNIT_BYTES ? 1024 : 1000;
    int power = 0;
    while (power < 3 && size >= pow(step, power + 1) && (unit != UNIT_COUNT || size >= 1e4)) {
        ++power;
    }
    return (Multiple){pow(step, power), suffixes[unit][power]};
}

static const char *tick_text(const Scale *scale, double value, double size) {
    if (scale->axis.dates || scale->axis.categories.count > 0) {
        return type_shorten(axis_show(&scale->axis, value), FONT_NOTE, 120);
    }
    if (value == 0) {
        return "0";
    }
    Multiple multiple = multiple_for(scale->axis.unit, size);
    double shown = value / multiple.factor;
    bool grouped = fabs(shown) >= 1000 && fabs(shown) < 1e9 && shown == floor(shown);
    return text_format("%s%s%s", grouped ? show_count(shown) : text_format("%.7g", shown),
                       multiple.suffix, scale->axis.rate ? "/s" : "");
}

static bool have_room(const Scale *scale, Guides ticks, double length, bool across) {
    for (size_t i = 1; i < ticks.count; ++i) {
        const Guide *pair = &ticks.items[i - 1];
        double gap = length * (scale_share(scale, pair[1].at) - scale_share(scale, pair[0].at));
        double widths = type_width(pair[0].label, FONT_NOTE) + type_width(pair[1].label, FONT_NOTE);
        if (gap < (across ? widths / 2 + 14 : 26)) {
            return false;
        }
    }
    return true;
}

// 1, 2, 5, 10, 20...
static double round_number(int rank) {
    static const double leading[] = {1, 2, 5};
    int decade = (int)floor(rank / 3.0);
    return leading[rank - 3 * decade] * pow(10, decade);
}

static Guides even_ticks(const Scale *scale, double length, bool across) {
    const Axis *axis = &scale->axis;
    double size = fmax(fabs(scale->low), fabs(scale->high));
    double span = scale->high - scale->low;
    bool named = axis->dates || axis->categories.count > 0;
    double unit = axis->dates ? DAY_SECONDS : named ? 1 : multiple_for(axis->unit, size).factor;
    bool whole = named || (unit == 1 && span >= 1 && axis->unit != UNIT_RATIO);
    int rank = (int)floor(3 * log10(span / unit / (named ? MAX_TICKS : 8)));
    for (rank = whole && rank < 0 ? 0 : rank;; ++rank) {
        double step = round_number(rank) * unit;
        Guides ticks = {0};
        double first = ceil(scale->low / step - 1e-9);
        for (int i = 0; (first + i) * step <= scale->high + step * 1e-9; ++i) {
            double at = (first + i) * step;
            LIST_PUSH(ticks, (Guide){at, tick_text(scale, at, size)});
        }
        if (have_room(scale, ticks, length, across) && (named || ticks.count <= 8)) {
            return ticks;
        }
    }
}

// Every `stride`th of 1, 2, 5, 10..., or for bytes of the powers of two.
static Guides log_ticks(const Scale *scale, int stride) {
    bool binary = scale->axis.unit == UNIT_BYTES;
    double lowest_rank = binary ? log2(scale->low) : 3 * log10(scale->low);
    Guides ticks = {0};
    for (int rank = ((int)floor(lowest_rank / stride) - 1) * stride;; rank += stride) {
        double at = binary ? pow(2, rank) : round_number(rank);
        if (at > scale->high) {
            return ticks;
        }
        if (at >= scale->low) {
            LIST_PUSH(ticks, (Guide){at, tick_text(scale, at, at)});
        }
    }
}

Guides scale_ticks(const Scale *scale, double length, bool across) {
    if (!scale->log || log_ticks(scale, 1).count < 3) {
        return even_ticks(scale, length, across);
    }
    bool binary = scale->axis.unit == UNIT_BYTES;
    for (int stride = 1;; stride += binary ? 1 : 3 - stride % 3) {
        Guides ticks = log_ticks(scale, stride);
        if (!have_room(scale, ticks, length, across) || ticks.count > 10) {
            continue;
        }
        if (ticks.count >= 2) {
            return ticks;
        }
        // One tick gives no scale: the ends of the finest set do.
        ticks = log_ticks(scale, 1);
        ticks.items[1] = *LIST_LAST(ticks);
        ticks.count = 2;
        return ticks;
    }
}

Guides scale_ticks_at(const Scale *scale, Samples values, double length) {
    Guides ticks = {0};
    FOR_EACH (value, values) {
        bool round = fmod(*value, 1000) == 0 || scale->axis.unit != UNIT_COUNT;
        LIST_PUSH(ticks, (Guide){*value, tick_text(scale, *value, round ? fabs(*value) : 0)});
    }
    return have_room(scale, ticks, length, true) ? ticks : (Guides){0};
}

const char *scale_title(const Scale *scale) {
    static const char *const directions[] = {"", "lower is better", "higher is better"};
    const char *direction = directions[scale->axis.better];
    const char *label = scale->axis.label ? scale->axis.label : "";
    const char *name = scale->log ? text_format("%s%slog scale", label, *label ? ", " : "") : label;
    return *name && *direction ? text_format("%s (%s)", name, direction) : *name ? name : direction;
}
