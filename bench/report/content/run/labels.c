#include "report/content/run/labels.h"

#include <string.h>

#include "analysis/statistics.h"
#include "base/names.h"
#include "report/content/run/words.h"

// With the median this near the low end, the steps grow, as in 1, 4, 16, and are spread out.
static const double GROWING_STEPS_BELOW = 0.3;

const char *runtime_name(const Group *group) {
    return group->runtime ? group->runtime_label : "C";
}

const char *runtime_title(const Run *run, const char *runtime) {
    const RuntimeNote *note = run_runtime(run, runtime);
    return note ? note->title : runtime ? runtime : "C";
}

const char *point_phrase(const Group *group) {
    const CaseContext *context = &group->context;
    return context->swept.count > 0 ? params_phrase(context->swept) : context->point;
}

const char *game_name(GroupList groups, const Group *group) {
    bool needs_runtime = LIST_FIND(other, groups, (*other)->runtime);
    return needs_runtime ? text_format("%s (%s)", group_game(group), runtime_name(group))
                         : group->scenario;
}

// A merged run may hold one game twice.
static Params differences(GroupList groups, const Group *group) {
    Params differing = {0};
    FOR_EACH (other, groups) {
        if (text_equal((*other)->scenario, group->scenario) &&
            text_equal((*other)->context.point, group->context.point)) {
            FOR_EACH (param, group->params) {
                if (!text_equal(params_text((*other)->params, param->key), param->text)) {
                    params_set(&differing, param->key, param->text);
                }
            }
            if ((*other)->fps != group->fps) {
                params_set(&differing, "fps", text_format("%g", group->fps));
            }
        }
    }
    return differing;
}

const char *group_name(GroupList groups, const Group *group) {
    GroupList others = LIST_FILTER(other, groups, !text_equal((*other)->scenario, group->scenario));
    const char *place = others.count > 0 ? runtime_name(group) : NULL;
    if (!group->context.point ||
        LIST_FIND(other, others, !text_equal(group_game(*other), group_game(group)))) {
        place = game_name(groups, group);
    }
    Params differing = differences(groups, group);
    return phrase_of(
        TEXTS(place, point_phrase(group), differing.count > 0 ? params_phrase(differing) : NULL));
}

const char *group_key(GroupList groups, const Group *group) {
    return text_format("%s %s", group_label(group), params_show(differences(groups, group)));
}

static const char *noun_of(const char *label) {
    const char *end = label + strspn(label, "0123456789,.");
    return end > label && *end == ' ' ? end + 1 : NULL;
}

double sweep_value(const Group *group, const char *key) {
    const char *label = group->context.point;
    if (group->context.swept.count > 0 || !label || !text_equal(noun_of(label), key)) {
        return params_number(group->context.swept, key);
    }
    double number = NAN;
    const char *digits = text_replace(text_copy(label, strcspn(label, " ")), ",", "");
    return text_to_number(digits, &number) ? number : NAN;
}

// 0 unless they are all numbers, and more than those of a switch.
static size_t value_count(GroupList groups, const char *key) {
    NameIndex values = {0};
    bool is_switch = true;
    FOR_EACH (group, groups) {
        double value = sweep_value(*group, key);
        if (isnan(value) || param_means_never(key, value)) {
            return 0;
        }
        is_switch = is_switch && (value == 0 || value == 1);
        name_number(&values, text_format("%.17g", value));
    }
    return is_switch ? 0 : values.names.count;
}

const char *sweep_key(GroupList groups) {
    const CaseContext *first = &groups.items[0]->context;
    const char *chosen = first->point ? noun_of(first->point) : NULL;
    size_t most = chosen ? value_count(groups, chosen) : 0;
    FOR_EACH (param, first->swept) {
        size_t count = value_count(groups, param->key);
        if (count >= most) {
            chosen = param->key;
            most = count;
        }
    }
    return most >= 2 ? chosen : NULL;
}

Axis sweep_axis(const char *key, Samples values) {
    Wording wording = param_wording(key);
    Axis axis = {.label = wording.axis, .unit = wording.unit};
    double least = quantile(values, 0);
    bool growing = median(values) - least < GROWING_STEPS_BELOW * (quantile(values, 1) - least);
    axis.scale = growing && least > 0 ? SCALE_LOG : SCALE_LINEAR;
    // A zero has no place on a log axis.
    if (growing && least <= 0) {
        axis.categories = LIST_MAP(TextList, value, values, axis_show(&axis, *value));
        axis.label = text_format("%s, not to scale", axis.label);
    }
    return axis;
}
