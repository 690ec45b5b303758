#include "report/content/run/sweep_axis.h"

#include <math.h>
#include <string.h>

#include "analysis/statistics.h"
#include "base/names.h"

// With the median this near the low end, the steps grow, as in 1, 4, 16, and are spread out.
static const double GROWING_STEPS_BELOW = 0.3;

static const char *noun_of(const char *label) {
    const char *end = label + strspn(label, "0123456789,.");
    return end > label && *end == ' ' ? end + 1 : NULL;
}

double sweep_value(const Group *group, const char *key) {
    const char *label = group->context.point;
    if (group->context.swept.count > 0 || !text_equal(noun_of(label), key)) {
        return params_number(group->context.swept, key);
    }
    const char *digits = text_join(text_split(text_copy(label, strcspn(label, " ")), ","), "");
    double number = NAN;
    return text_to_number(digits, &number) ? number : NAN;
}

// 0 unless they are all numbers, and more than those of a switch.
static size_t value_count(GroupList groups, const char *key) {
    NameIndex values = {0};
    bool is_switch = true;
    FOR_EACH (group, groups) {
        double value = sweep_value(*group, key);
        if (isnan(value)) {
            return 0;
        }
        is_switch = is_switch && (value == 0 || value == 1);
        name_number(&values, text_format("%.17g", value));
    }
    return is_switch ? 0 : values.names.count;
}

const char *sweep_key(GroupList groups) {
    TextList keys = swept_keys(groups.items[0]);
    const char *noun = noun_of(groups.items[0]->context.point);
    if (keys.count == 0 && noun) {
        LIST_PUSH(keys, noun);
    }
    const char *chosen = NULL;
    size_t most = 2;
    FOR_EACH (key, keys) {
        size_t count = value_count(groups, *key);
        chosen = count >= most ? *key : chosen;
        most = count >= most ? count : most;
    }
    return chosen;
}

static Axis labelled_axis(const char *key) {
    if (text_list_has(TEXTS("object_size", "component_size", "buffer_size"), key)) {
        return (Axis){.label = key, .unit = UNIT_BYTES};
    }
    bool seconds = text_equal(key, "refire") || text_ends_with(key, "lifetime") ||
                   text_ends_with(key, "_every");
    const char *unit = seconds ? " (s)" : text_equal(key, "gc_heap") ? " (MiB)" : "";
    return (Axis){.label = text_format("%s%s", key, unit), .unit = UNIT_COUNT};
}

Axis sweep_axis(const char *key, Samples values) {
    Axis axis = labelled_axis(key);
    double least = quantile(values, 0);
    bool growing = median(values) - least < GROWING_STEPS_BELOW * (quantile(values, 1) - least);
    axis.scale = growing && least > 0 ? SCALE_LOG : SCALE_LINEAR;
    // A zero has no place on a log axis.
    if (growing && least <= 0) {
        TextList names = {0};
        FOR_EACH (value, values) {
            LIST_PUSH(names, axis_show(&axis, *value));
        }
        axis.categories = names;
        axis.label = text_format("%s, not to scale", axis.label);
    }
    return axis;
}
