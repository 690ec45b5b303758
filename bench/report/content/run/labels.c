#include "report/content/run/labels.h"

#include <string.h>

#include "analysis/statistics.h"
#include "base/names.h"
#include "report/content/run/words.h"

// With the median this near the low end, the steps grow, as in 1, 4, 16, and are spread out.
static const double GROWING_STEPS_BELOW = 0.3;

// In a phrase, # is the value and (s) a plural. A switch has a phrase for 0, a bar, and one for 1.
typedef struct {
    const char *key, *phrase, *axis;
    Unit unit;
} Wording;

static const Wording WORDINGS[] = {
    {"agents", "# agent(s)", "agents", UNIT_COUNT},
    {"batch", "batches of #", "objects in a batch", UNIT_COUNT},
    {"blasters", "# blaster(s)", "blasters", UNIT_COUNT},
    {"bomb_every", "a bomb every # s", "seconds between bombs", UNIT_COUNT},
    {"buffer_size", "buffers of #", "size of a buffer", UNIT_BYTES},
    {"buffers", "# buffer(s)", "buffers in an object", UNIT_COUNT},
    {"bullets", "# bullet(s)", "bullets alive", UNIT_COUNT},
    {"component_size", "components of #", "size of a component", UNIT_BYTES},
    {"components", "# component(s)", "components in an object", UNIT_COUNT},
    {"frames", "# frame(s)", "frames played", UNIT_COUNT},
    {"gc_heap", "a heap of # MiB", "live heap (MiB)", UNIT_COUNT},
    {"key_length", "keys of # characters", "characters in a key", UNIT_COUNT},
    {"kinds", "# kind(s)", "kinds of object", UNIT_COUNT},
    {"level_objects", "# level object(s)", "long-lived objects in the level", UNIT_COUNT},
    {"lifetime", "a lifetime of # s", "lifetime (s)", UNIT_COUNT},
    {"live", "# object(s) alive", "objects alive", UNIT_COUNT},
    {"object_size", "objects of #", "size of an object", UNIT_BYTES},
    {"pattern", "the # pattern", "pattern", UNIT_COUNT},
    {"prewarm", "# pre-warmed", "objects pre-warmed", UNIT_COUNT},
    {"refire", "a shot every # s", "seconds between shots", UNIT_COUNT},
    {"shared", "a pool each|one shared pool", "pools shared", UNIT_COUNT},
    {"size", "objects of #", "size of an object", UNIT_BYTES},
    {"spawns", "# spawn(s) a frame", "spawns a frame", UNIT_COUNT},
    {"threads", "# thread(s)", "threads", UNIT_COUNT},
    {"trim", "no trim|a trim", "trims", UNIT_COUNT},
    {"turnover", "# spawn(s) a frame", "spawns a frame", UNIT_COUNT},
    {"wave_size", "waves of #", "enemies in a wave", UNIT_COUNT},
    {"workers", "# worker(s)", "worker threads", UNIT_COUNT}};

static Wording wording_of(const char *key) {
    for (size_t i = 0; i < COUNT_OF(WORDINGS); ++i) {
        if (text_equal(WORDINGS[i].key, key)) {
            return WORDINGS[i];
        }
    }
    return (Wording){.axis = key, .unit = UNIT_COUNT};
}

const char *runtime_name(const char *runtime) {
    static const Param NAMES[] = {
        {"godot", "Godot"}, {"mono", "Mono C#"}, {"dotnet", ".NET C#"}, {"luajit", "LuaJIT"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); ++i) {
        if (text_equal(NAMES[i].key, runtime)) {
            return NAMES[i].text;
        }
    }
    return runtime ? runtime : "C";
}

const char *runtime_title(const Run *run, const char *runtime) {
    const RuntimeNote *note = run_runtime(run, runtime);
    return note ? note->title : runtime_name(runtime);
}

// Such a zero is no small amount, and has no place on an axis.
static bool means_never(const char *key, double value) {
    return value == 0 && text_equal(key, "bomb_every");
}

static const char *param_phrase(const Param *param) {
    Wording wording = wording_of(param->key);
    if (!wording.phrase) {
        return text_format("%s=%s", param->key, param->text);
    }
    double number = NAN;
    bool whole = text_to_number(param->text, &number) && number == floor(number);
    if (means_never(param->key, number)) {
        return "no bombs";
    }
    TextList choices = text_split(wording.phrase, "|");
    const char *phrase = number == 0 ? choices.items[0] : *LIST_LAST(choices);
    return text_replace(text_replace(phrase, "(s)", number == 1 ? "" : "s"), "#",
                        whole ? unit_show(wording.unit, number) : param->text);
}

const char *params_phrase(Params params) {
    TextList phrases = {0};
    FOR_EACH (param, params) {
        LIST_PUSH(phrases, param_phrase(param));
    }
    return text_join_and(phrases);
}

const char *point_phrase(const Group *group) {
    const CaseContext *context = &group->context;
    return context->swept.count > 0 ? params_phrase(context->swept) : context->point;
}

const char *game_name(GroupList groups, const Group *group) {
    bool needs_runtime = false;
    FOR_EACH (other, groups) {
        needs_runtime = needs_runtime || (*other)->runtime;
    }
    return needs_runtime ? text_format("%s (%s)", group_game(group), runtime_name(group->runtime))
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
    bool needs_game = !group->context.point;
    bool needs_runtime = false;
    const char *game = group_game(group);
    FOR_EACH (other, groups) {
        if (!text_equal((*other)->scenario, group->scenario)) {
            needs_game = needs_game || !text_equal(group_game(*other), game);
            needs_runtime = true;
        }
    }
    TextList parts = {0};
    if (needs_game || needs_runtime) {
        LIST_PUSH(parts, needs_game ? game_name(groups, group) : runtime_name(group->runtime));
    }
    if (group->context.point) {
        LIST_PUSH(parts, point_phrase(group));
    }
    Params differing = differences(groups, group);
    if (differing.count > 0) {
        LIST_PUSH(parts, params_phrase(differing));
    }
    return text_join(parts, ", ");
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
        if (isnan(value) || means_never(key, value)) {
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
    Wording wording = wording_of(key);
    Axis axis = {.label = wording.axis, .unit = wording.unit};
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
