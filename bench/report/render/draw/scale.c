#include "report/render/draw/scale.h"

#include <math.h>

#include "base/units.h"
#include "report/render/draw/type.h"

// Beyond these, arithmetic on a range overflows.
static const double LARGEST = 1e100, SMALLEST = 1e-100;
static const double DAY_SECONDS = 86400;
enum { MOST_TICKS = 40 };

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
static bool is_logarithmic(const Axis *axis, Extent extent) {
    if (axis->scale == SCALE_LINEAR || axis->dates || axis->categories.count > 0 ||
        extent.least <= SMALLEST) {
        return false;
    }
    return axis->scale == SCALE_LOG ||
           extent.most / extent.least > (axis->unit == UNIT_RATIO ? 4 : 25);
}

// One wild interval may run off the edge rather than squeeze all the values together.
Ruler ruler_for(const Axis *axis, Extent extent, bool from_zero, double margin) {
    if (is_logarithmic(axis, extent)) {
        double low = fmax(extent.lowest, extent.least / 3);
        double high = fmin(extent.highest, extent.most * 3);
        double spare = high / low < 1.001 ? 1.1 : pow(high / low, margin);
        return (Ruler){axis, low / spare, high * spare, true};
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
        spare = axis->dates ? DAY_SECONDS : reach > SMALLEST ? reach / 10 : 1;
    }
    return (Ruler){axis, from_zero && low == 0 ? 0 : low - spare, high + spare, false};
}

double ruler_share(const Ruler *ruler, double value) {
    return ruler->log ? log(value / ruler->low) / log(ruler->high / ruler->low)
                      : (value - ruler->low) / (ruler->high - ruler->low);
}

Point ruler_clip(const Ruler *ruler, Point point) {
    Interval *y = &point.y;
    if (!(y->value >= ruler->low && y->value <= ruler->high)) {
        *y = exactly(NAN);
    } else if (y->low < y->high) {
        *y = (Interval){y->value, fmax(y->low, ruler->low), fmin(y->high, ruler->high)};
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

static const char *tick_text(const Ruler *ruler, double value, double size) {
    if (ruler->axis->dates || ruler->axis->categories.count > 0) {
        return type_shorten(axis_show(ruler->axis, value), FONT_NOTE, 120);
    }
    if (value == 0) {
        return "0";
    }
    Multiple multiple = multiple_for(ruler->axis->unit, size);
    double shown = value / multiple.factor;
    bool grouped = fabs(shown) >= 1000 && fabs(shown) < 1e9 && shown == floor(shown);
    return text_format("%s%s", grouped ? show_count(shown) : text_format("%.7g", shown),
                       multiple.suffix);
}

static bool have_room(const Ruler *ruler, Guides ticks, double length, bool across) {
    for (size_t i = 1; i < ticks.count; ++i) {
        const Guide *pair = &ticks.items[i - 1];
        double gap = length * (ruler_share(ruler, pair[1].at) - ruler_share(ruler, pair[0].at));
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

static Guides even_ticks(const Ruler *ruler, double length, bool across) {
    const Axis *axis = ruler->axis;
    double size = fmax(fabs(ruler->low), fabs(ruler->high));
    double span = ruler->high - ruler->low;
    bool named = axis->dates || axis->categories.count > 0;
    double unit = axis->dates ? DAY_SECONDS : named ? 1 : multiple_for(axis->unit, size).factor;
    bool whole = named || (unit == 1 && span >= 1 && axis->unit != UNIT_RATIO);
    int rank = (int)floor(3 * log10(span / unit / (named ? MOST_TICKS : 8)));
    for (rank = whole && rank < 0 ? 0 : rank;; ++rank) {
        double step = round_number(rank) * unit;
        Guides ticks = {0};
        double first = ceil(ruler->low / step - 1e-9);
        for (int i = 0; (first + i) * step <= ruler->high + step * 1e-9; ++i) {
            double at = (first + i) * step;
            LIST_PUSH(ticks, (Guide){at, tick_text(ruler, at, size)});
        }
        if (have_room(ruler, ticks, length, across) && (named || ticks.count <= 8)) {
            return ticks;
        }
    }
}

// Every `stride`th of 1, 2, 5, 10..., or for bytes of the powers of two.
static Guides log_ticks(const Ruler *ruler, int stride) {
    bool binary = ruler->axis->unit == UNIT_BYTES;
    double lowest_rank = binary ? log2(ruler->low) : 3 * log10(ruler->low);
    Guides ticks = {0};
    for (int rank = ((int)floor(lowest_rank / stride) - 1) * stride;; rank += stride) {
        double at = binary ? pow(2, rank) : round_number(rank);
        if (at > ruler->high) {
            return ticks;
        }
        if (at >= ruler->low) {
            LIST_PUSH(ticks, (Guide){at, tick_text(ruler, at, at)});
        }
    }
}

Guides ruler_ticks(const Ruler *ruler, double length, bool across) {
    if (!ruler->log || log_ticks(ruler, 1).count < 3) {
        return even_ticks(ruler, length, across);
    }
    bool binary = ruler->axis->unit == UNIT_BYTES;
    for (int stride = 1;; stride += binary ? 1 : 3 - stride % 3) {
        Guides ticks = log_ticks(ruler, stride);
        if (!have_room(ruler, ticks, length, across) || ticks.count > 10) {
            continue;
        }
        if (ticks.count >= 2) {
            return ticks;
        }
        // One tick gives no scale: the ends of the finest set do.
        ticks = log_ticks(ruler, 1);
        ticks.items[1] = *LIST_LAST(ticks);
        ticks.count = 2;
        return ticks;
    }
}

Guides ruler_ticks_at(const Ruler *ruler, Samples values, double length) {
    Guides ticks = {0};
    FOR_EACH (value, values) {
        bool round = fmod(*value, 1000) == 0 || ruler->axis->unit != UNIT_COUNT;
        LIST_PUSH(ticks, (Guide){*value, tick_text(ruler, *value, round ? fabs(*value) : 0)});
    }
    return have_room(ruler, ticks, length, true) ? ticks : (Guides){0};
}

const char *ruler_title(const Ruler *ruler) {
    static const char *const directions[] = {"", "lower is better", "higher is better"};
    const char *direction = directions[ruler->axis->better];
    const char *label = ruler->axis->label ? ruler->axis->label : "";
    const char *name = ruler->log ? text_format("%s%slog scale", label, *label ? ", " : "") : label;
    return *name && *direction ? text_format("%s (%s)", name, direction) : *name ? name : direction;
}
